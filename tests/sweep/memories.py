"""Lists the memories of the cache in Verilator's flattened XML, and last their bits in all.

A memory is an array of registers with at least DEEP entries, which leaves out the fixed queues.
"""
import sys
from xml.etree import ElementTree

DEEP = 64

ROOT = ElementTree.parse(sys.argv[1]).getroot()
TYPES = {node.get("id"): node for node in ROOT.iterfind("netlist/typetable/*")}


def entries(array: ElementTree.Element) -> int:
    left, right = (int(end.attrib["name"].split("h")[1], 16) for end in array.iterfind("range/*"))
    return abs(left - right) + 1


def bits(node: ElementTree.Element) -> int:
    if node.tag == "basicdtype":
        return abs(int(node.get("left", 0)) - int(node.get("right", 0))) + 1
    if node.tag == "structdtype":
        return sum(bits(member) for member in node)
    return bits(TYPES[node.get("sub_dtype_id")]) * (entries(node) if "array" in node.tag else 1)


def main() -> None:
    total = 0
    for variable in ROOT.iter("var"):
        name, kind = variable.attrib["name"], TYPES[variable.get("dtype_id")]
        if (name.startswith("tex_unit.cache.") and name.endswith("_q")
                and kind.tag == "unpackarraydtype" and entries(kind) >= DEEP):
            print(f"{name} {entries(kind)} x {bits(kind) // entries(kind)}")
            total += bits(kind)
    print(f"= {total}")


main()
