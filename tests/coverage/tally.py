"""The verdict on one kind of coverage."""
from pathlib import Path


def judge(title: str, points: int, missed: list[str], floor_percent: int, listing: Path) -> bool:
    """Prints the figure, and writes what was never reached to `listing`."""
    listing.write_text("".join(f"{line}\n" for line in missed))
    hit = points - len(missed)
    passed = points > 0 and 100 * hit >= floor_percent * points
    print(f"{title:<48} {hit:6} of {points:6}  {100 * hit / max(points, 1):6.2f}%"
          f"{'' if passed else f'  BELOW {floor_percent}%'}{f'  see {listing}' if missed else ''}")
    return passed
