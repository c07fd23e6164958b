"""Sound DMN models, and inputs for FEEL to name."""

from datetime import date

from tests.support.dmn import decision, input_data, model

INPUTS = """
    n: {type: number, may_be_unknown: true}, b: {type: boolean, may_be_unknown: true},
    s: {type: text, may_be_unknown: true}, d: {type: date}, ns: {type: list, of: {type: integer, may_be_unknown: true}},
    aged: {type: integer, label: "Applicant's age in years"},
    loan: {type: group, may_be_unknown: true, fields: {term_months: {type: integer}, rate: {type: number}}}
"""
GIVEN = {"n": None, "b": None, "s": None, "d": date(2024, 2, 29), "ns": (), "aged": 40, "loan": None}
AGE = "age: {type: integer, may_be_unknown: true}"
OVERLAPPING = """
    age  => fee
    > 10 => 5
    > 20 => 7
    > 30 => 5
"""
CHAIN = model(
    input_data("Age", "number"),
    decision("Base fee", "Age * 2", ["Age"]),
    decision("Base fee - members", "Base fee - 1", ["Base fee"]),
    decision("Total", "Base fee - members + Base fee", ["Base fee", "Base fee - members"]),
)
CAMUNDA = """<?xml version="1.0" encoding="UTF-8"?>
<dmn:definitions xmlns:dmn="https://www.omg.org/spec/DMN/20191111/MODEL/" xmlns:camunda="http://camunda.org/schema/1.0/dmn"
    id="fares" name="Fares" namespace="http://camunda.org/schema/1.0/dmn">
  <dmn:inputData id="box" name="How old the rider is"/>
  <dmn:decision id="rider_band" name="Find the band" camunda:historyTimeToLive="30">
    <dmn:informationRequirement><dmn:requiredInput href="#box"/></dmn:informationRequirement>
    <dmn:decisionTable hitPolicy="FIRST">
      <dmn:input label="Age">
        <dmn:inputExpression typeRef="integer"><dmn:text>riderAge</dmn:text></dmn:inputExpression></dmn:input>
      <dmn:output name="band" typeRef="string"/>
      <dmn:rule><dmn:description>Free</dmn:description>
        <dmn:inputEntry><dmn:text><![CDATA[< 12]]></dmn:text></dmn:inputEntry>
        <dmn:outputEntry><dmn:text><![CDATA["child"]]></dmn:text></dmn:outputEntry></dmn:rule>
      <dmn:rule><dmn:inputEntry><dmn:text/></dmn:inputEntry><dmn:outputEntry><dmn:text/></dmn:outputEntry></dmn:rule>
    </dmn:decisionTable>
  </dmn:decision>
  <dmn:decision id="fare" name="Fare €">
    <dmn:variable name="out" typeRef="double"/>
    <dmn:informationRequirement><dmn:requiredDecision href="#rider_band"/></dmn:informationRequirement>
    <dmn:literalExpression><dmn:text>if band = "child" then 0 else 3</dmn:text></dmn:literalExpression>
  </dmn:decision>
</dmn:definitions>
"""
