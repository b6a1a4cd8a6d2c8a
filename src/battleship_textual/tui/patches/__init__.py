"""The only code that touches Textual's private names. Each patch says why it is needed."""
