"""Small DMN models and TCK test files, written where a test needs them."""

import json
from textwrap import dedent
from xml.sax.saxutils import escape, quoteattr

from rules.candidates.answers import read_answer, request
from rules.contract.values import read_values
from rules.oracle.contract import read_contract
from rules.oracle.structured_text import read_yaml

DMN_15 = "https://www.omg.org/spec/DMN/20230324/MODEL/"


def _attributes(**named):
    return "".join(f" {name}={quoteattr(value)}" for name, value in named.items() if value)


def _text(tag, text, **attributes):
    return f"<{tag}{_attributes(**attributes)}><text>{escape(text)}</text></{tag}>" if text is not None else ""


def _id(name):
    return "id_" + name.encode().hex()


def model(*parts, namespace=DMN_15):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<definitions xmlns="{namespace}">{"".join(parts)}</definitions>\n'


def input_data(name, type_name=""):
    variable = f"<variable{_attributes(name=name, typeRef=type_name)}/>"
    return f"<inputData{_attributes(id=_id(name), name=name)}>{variable}</inputData>"


def item(name, type_name="", allowed=None, components=(), collection=False, tag="itemDefinition"):
    inner = (f"<typeRef>{type_name}</typeRef>" if type_name else "") + _text("allowedValues", allowed)
    return f"<{tag}{_attributes(name=name, isCollection='true' * collection)}>{inner}{''.join(components)}</{tag}>"


def component(name, type_name, allowed=None):
    return item(name, type_name, allowed, tag="itemComponent")


def _logic(logic):
    return logic if logic.startswith("<") else _text("literalExpression", logic)


def _requiring(names):
    link = '<informationRequirement><requiredDecision href="#{}"/></informationRequirement>'
    return "".join(link.format(_id(name)) for name in names)


def decision(name, logic, requires=(), type_name=""):
    """`logic` is XML, or the text of a literal expression."""
    inner = f"<variable{_attributes(name=name, typeRef=type_name)}/>{_requiring(requires)}{_logic(logic)}"
    return f"<decision{_attributes(id=_id(name), name=name)}>{inner}</decision>"


def knowledge(name, parameters, logic, requires=()):
    listed = "".join(f"<formalParameter{_attributes(name=parameter)}/>" for parameter in parameters)
    inner = f"<encapsulatedLogic>{listed}{_logic(logic)}</encapsulatedLogic>{_requiring(requires)}"
    return f"<businessKnowledgeModel{_attributes(id=_id(name), name=name)}>{inner}</businessKnowledgeModel>"


def table(policy, text, values=None, defaults=None):
    """`text` has a line of headings, then one for each rule: inputs, "=>", outputs, with "|" between the cells.

    `policy` may end in "/" and an aggregator. `values` and `defaults` are by heading.
    """
    lines = [line.split("=>") for line in dedent(text).strip().splitlines()]
    (inputs, outputs), *rules = [[[cell.strip() for cell in side.split("|")] for side in line] for line in lines]
    values, defaults = values or {}, defaults or {}
    parts = [
        f"<input>{_text('inputExpression', each)}{_text('inputValues', values.get(each))}</input>" for each in inputs
    ]
    for name in outputs:
        inner = _text("outputValues", values.get(name)) + _text("defaultOutputEntry", defaults.get(name))
        parts.append(f"<output{_attributes(name=name)}>{inner}</output>")
    for tests, entries in rules:
        cells = [*(_text("inputEntry", test) for test in tests), *(_text("outputEntry", each) for each in entries)]
        parts.append(f"<rule>{''.join(cells)}</rule>")
    hit_policy, _, aggregation = policy.partition("/")
    return (
        f"<decisionTable{_attributes(hitPolicy=hit_policy, aggregation=aggregation)}>{''.join(parts)}</decisionTable>"
    )


def contract_of(inputs, outputs):
    return read_contract(read_yaml(f"{{inputs: {{{inputs}}}, outputs: {{{outputs}}}}}"))


def hosted(host, path, content, contract, function=""):
    """Loads the file in this process, and gives a function from inputs to outputs, or to "kind: message"."""
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    answer, _ = host.load({"path": str(path), "function": function, "contract": contract.to_data()})

    def ask(**given):
        sent = request(contract.inputs, read_values(contract.inputs, given, outside=True))
        reply = read_answer(contract.outputs, json.loads(json.dumps(answer(json.loads(sent)), allow_nan=False)))
        return reply.outputs if reply.kind == "outputs" else f"{reply.kind}: {reply.message}"

    return ask


def _written(value):
    if isinstance(value, dict):
        return "".join(
            f"<component{_attributes(name=name)}>{_written(each)}</component>" for name, each in value.items()
        )
    if isinstance(value, list):
        return f"<list>{''.join(f'<item>{_written(each)}</item>' for each in value)}</list>"
    if value is None:
        return '<value xsi:nil="true"/>'
    kind = {bool: "boolean", str: "string"}.get(type(value), "decimal")
    return f'<value xsi:type="xsd:{kind}">{escape(value if kind == "string" else str(value).lower())}</value>'


def tck_file(*cases, model_name="rule.dmn"):
    """Each case is its inputs and its expected results, or XML."""
    parts = []
    for number, case in enumerate(cases, 1):
        if not isinstance(case, str):
            given = [
                f"<inputNode{_attributes(name=name)}>{_written(each)}</inputNode>" for name, each in case[0].items()
            ]
            results = [
                f"<resultNode{_attributes(name=name)}><expected>{_written(each)}</expected></resultNode>"
                for name, each in case[1].items()
            ]
            case = f'<testCase id="{number:03}">{"".join(given + results)}</testCase>'
        parts.append(case)
    return (
        '<testCases xmlns="http://www.omg.org/spec/DMN/20160719/testcase" xmlns:xsd="http://www.w3.org/2001/XMLSchema" '
        f'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><modelName>{model_name}</modelName>\n'
        + "\n".join(parts)
        + "</testCases>"
    )
