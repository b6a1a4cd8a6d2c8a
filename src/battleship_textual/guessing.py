"""The `numbers` game as one function, on standard input and output.

This module keeps to a teaching subset of Python: plain `for` and `while` loops, lists and
strings, and none of the shortcuts. It stands alone, so it can be read or copied by itself.
"""

SIZE = 10
CELLS = SIZE * SIZE
LETTERS = "CBDSP"  # carrier, battleship, destroyer, submarine, patrol boat
WATER = "."
NO_CELL = 0


def battleship(deployments: list[list[int]]) -> int:
    """Play until every ship is sunk, and return the number of valid guesses.

    `deployments` holds the cells, from 1 to 100, of the carrier, battleship, destroyer,
    submarine and patrol boat. If the input ends before the game does, EOFError is raised, as
    by `input`: an unfinished game has no score.
    """
    board = make_board(deployments)
    intact = ship_cells(board)
    guesses = 0
    while len(intact) > 0:
        cell = ask_for_cell()
        guesses += 1
        if board[cell - 1] == WATER:
            print("Miss!")
        else:
            print("Hit!")
            if cell in intact:
                intact.remove(cell)
    print("Game Over!")
    print_board(board)
    return guesses


def make_board(deployments: list[list[int]]) -> list[str]:
    """Build the board as one list, row after row, with a ship's letter or water in each cell."""
    board = [WATER] * CELLS
    for ship in range(len(deployments)):
        for cell in deployments[ship]:
            board[cell - 1] = LETTERS[ship]
    return board


def ship_cells(board: list[str]) -> list[int]:
    """List the numbers of the cells that hold a ship."""
    cells = []
    for cell in range(1, CELLS + 1):
        if board[cell - 1] != WATER:
            cells.append(cell)
    return cells


def ask_for_cell() -> int:
    """Ask until the player names a cell."""
    cell = NO_CELL
    while cell == NO_CELL:
        cell = read_cell(input("Enter a guess: "))
        if cell == NO_CELL:
            print("You must enter a number between 1 and 100!")
    return cell


def read_cell(line: str) -> int:
    """Return the cell that a typed line names, or NO_CELL."""
    digits = line.strip().lstrip("0")
    # isdigit alone lets "²" through, and int refuses both that and thousands of digits.
    if digits.isascii() and digits.isdigit() and len(digits) <= 3 and int(digits) <= CELLS:
        return int(digits)
    return NO_CELL


def print_board(board: list[str]) -> None:
    """Print the board with its ships showing, one row to a line."""
    for start in range(0, CELLS, SIZE):
        print(" ".join(board[start : start + SIZE]))
