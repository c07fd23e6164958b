"""Proposals from a model, screened by ordinary code. See docs/drafting.md.

endpoint     the settings, which are cheap to import
chat         `Model`, the one place that sends anything
sections     a source in parts that fit one request
contracts    `add_to_contract`
records      `draft_section`
ranking      `ranked`, by the planted mistakes that each proposal would catch
candidates   `write_candidate`
whole        all of these in turn, for the command; `folder` holds what it finishes
results      what these give, each with `to_data` and `from_data`
"""
