"""GraphML and GEXF. networkx refuses graphs with both kinds of edge, so this reads the XML."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from hatmodels.errors import InputError, quoted
from hatmodels.graphs.graph import SightGraph, check_size
from hatmodels.graphs.graph_text import Links
from hatsolver.readers.players import IS_MUTUAL, add_drawn, check_edge, labelled, refuse_rules

_IS_MUTUAL = {**IS_MUTUAL, "true": False, "1": False, "false": True, "0": True}


def read_xml(text: str) -> list[SightGraph]:
    if "<!ENTITY" in text:
        raise InputError("a graph's XML may not define entities, which can expand without end")
    check_size(max(part.count("<node ") for part in text.split("<graph ")))
    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"not valid XML: {error}") from None
    graphs = root.findall("{*}graph")
    if not graphs or len(graphs) < len(_all(root, "graph") + _all(root, "hyperedge")):
        raise InputError("expected graphs in GraphML or GEXF, without hyperedges and not nested")
    parts = {each for graph in graphs for each in _all(graph, "node") + _all(graph, "edge")}
    for each in set(root.iter()) - parts - set(_all(root, "Arrows")):
        if each.tag.rpartition("}")[2] == "node" or {"source", "target"} <= each.attrib.keys():
            raise InputError(f"{quoted(each.tag)} is misspelt, or stands outside the graph")
    titles = {key.get("id"): key.get("attr.name", "").lower() for key in root.findall("{*}key")}
    attributes = [each.get("title") for each in _all(root, "attribute")]
    refuse_rules([*titles.values(), *attributes], "the graph")
    return [_graph(graph, titles) for graph in graphs]


def _graph(graph: Element, titles: dict[str | None, str]) -> SightGraph:
    """igraph, Gephi and yEd number their nodes, and keep the names as data."""
    if graph.get("mode") == "dynamic":
        raise InputError("this graph changes over time; export one moment of it")
    links, labels = Links(), []
    for number, node in enumerate(_all(graph, "node"), start=1):
        links.add(f"node {number}", [node.get("id", "")], mutual=False)
        if len(links.position) < number or _all(node, "node"):
            raise InputError(f"node {number}: {quoted(node.get('id'))} comes twice, or is a group")
        data = [d for d in _all(node, "data") if titles.get(d.get("key")) in ("name", "label")]
        labels.append(next((d.text for d in data + _all(node, "NodeLabel")), node.get("label")))
    default = graph.get("edgedefault", graph.get("defaultedgetype", "undirected"))
    for number, edge in enumerate(_all(graph, "edge"), start=1):
        place, ends = f"edge {number}", [edge.get("source", ""), edge.get("target", "")]
        if strays := [end for end in ends if end not in links.position]:
            raise InputError(f"{place}: there is no node {quoted(strays[0])}")
        kind = edge.get("directed", edge.get("type", default)).lower()
        if kind not in _IS_MUTUAL:
            raise InputError(f"{place}: {quoted(kind)} is neither directed nor undirected")
        for each in edge.iter():
            check_edge({"data": each.get("value", each.text)}, mutual=_IS_MUTUAL[kind])
        arrows = [each.get(end) for each in _all(edge, "Arrows") for end in ("source", "target")]
        add_drawn(links, place, ends, arrows[:2], mutual=_IS_MUTUAL[kind])
    return labelled(links.graph(), labels)


def _all(element: Element, tag: str) -> list[Element]:
    return element.findall(f".//{{*}}{tag}")
