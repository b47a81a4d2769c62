"""Which pieces must stand, and which may, by what their builder was told."""

from collections import Counter

from .claims import DEMOLITIONS, is_unknown


def piece_problems(testimony, standing):
    """`standing` has the type of each by (zone, id). Gives (report's word, what is wrong)."""
    must, may, gone = {}, {}, set()
    unnamed = Counter()  # by (zone, type): builds whose id was never told
    for done in testimony.told("done"):
        is_ok = done["outcome"] == "ok"
        if not is_ok and not is_unknown(done):
            continue
        if done["deed"] == "build" and "piece_id" in done:
            must[done["zone"], done["piece_id"]] = done["piece"]
        elif done["deed"] == "build":
            unnamed[done["zone"], done["piece"]] += 1
        elif done["deed"] in DEMOLITIONS:
            for piece in ((done["zone"], each) for each in done["pieces"]):
                if is_ok:
                    gone.add(piece)
                if piece in must:
                    may[piece] = must.pop(piece)

    for piece, kind in must.items():
        if standing.get(piece) != kind:
            yield "lost", f"piece {piece[1]} of {piece[0]}, a {kind}"
    for piece, kind in standing.items():
        if piece in gone:
            yield "undone", f"demolition of piece {piece[1]} of {piece[0]}"
        elif piece not in must and piece not in may:
            unnamed[piece[0], kind] -= 1
            if unnamed[piece[0], kind] < 0:
                yield "doubled", f"piece {piece[1]} of {piece[0]}, a {kind}"
