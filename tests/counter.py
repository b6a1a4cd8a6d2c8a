"""Counts a puzzle's solutions by plain backtracking. It shares no code with the deductions."""


def count_solutions(fleet, rows, columns, given, most=2):
    size, lengths = len(rows), sorted(fleet, reverse=True)
    marks = {divmod(cell, size): mark for cell, mark in enumerate(given) if mark != "."}
    shapes = {cell: mark for cell, mark in marks.items() if mark != "@"}
    counted = [at for at, count in enumerate((*rows, *columns)) if count is not None]
    wanted = {cell for cell, mark in marks.items() if mark != "~"}

    def places(length):
        for row in range(size):
            for col in range(size):
                for down, ends in ((0, "<>"), (1, "^v"))[: 1 + (length > 1)]:
                    cells = [(row + down * at, col + (1 - down) * at) for at in range(length)]
                    pieces = ends[0] + "#" * (length - 2) + ends[1] if length > 1 else "o"
                    ring = {
                        (r + y, c + x) for r, c in cells for y in (-1, 0, 1) for x in (-1, 0, 1)
                    }
                    if (
                        max(cells[-1]) < size
                        and all(shapes.get(c, p) == p for c, p in zip(cells, pieces, strict=True))
                        and ring & wanted <= set(cells)
                    ):
                        lines = [line for r, c in cells for line in (r, size + c)]
                        yield set(cells), ring, [(at, lines.count(at)) for at in set(lines)]

    def extend(ship, options, needs, uncovered):
        if ship == len(lengths):
            return int(not uncovered and not any(needs[at] for at in counted))
        # Give up where a line, or a given piece, can no longer be reached.
        reach = {
            cell
            for length in set(lengths[ship:])
            for cells, *_ in options[length]
            for cell in cells
        }
        capacity = [0] * 2 * size
        for row, col in reach:
            capacity[row] += 1
            capacity[size + col] += 1
        if not uncovered <= reach or any(needs[at] > capacity[at] for at in counted):
            return 0
        total, length = 0, lengths[ship]
        for at, (cells, ring, uses) in enumerate(options[length]):
            left = list(needs)
            for line, used in uses:
                left[line] -= used
            later = options | {length: options[length][at + 1 :]}  # like ships go in one order
            later = {n: fitting(later[n], ring, left) for n in set(lengths[ship + 1 :])}
            total += extend(ship + 1, later, left, uncovered - cells)
            if total >= most:
                break
        return total

    def fitting(options, taken, needs):
        return [
            option
            for option in options
            if taken.isdisjoint(option[0]) and all(used <= needs[line] for line, used in option[2])
        ]

    needs = [size if count is None else count for count in (*rows, *columns)]
    return min(
        most, extend(0, {n: fitting(places(n), set(), needs) for n in set(lengths)}, needs, wanted)
    )
