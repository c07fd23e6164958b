"""What is fuzzed. Each target changes a sound sample, and gives a function that reads it as the product would."""

from tests.support.fuzzing.targets import decision_models, expressions, oracles, state, tables

# With how many inputs each gets in CI. The long check multiplies these.
TARGETS = {
    oracles.folder: 60,
    oracles.release: 40,
    tables.text_table: 80,
    tables.xlsx_table: 30,
    tables.ods_table: 30,
    tables.xls_table: 30,
    expressions.expression: 400,
    decision_models.feel: 150,
    decision_models.dmn_model: 80,
    decision_models.tck_tests: 30,
    state.state_contract: 60,
    state.state_oracle: 20,
    state.gold_data: 60,
}
