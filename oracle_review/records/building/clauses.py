"""One whole expression of a record: built in rows, or typed."""

from oracle_review.records.building.amounts import VALUE
from oracle_review.records.building.conditions import amounts, group
from oracle_review.records.building.filling import fill_amount, fill_group
from oracle_review.records.building.parts import Part, button, run, said
from oracle_review.records.building.subjects import Setting
from rules.contract.fields import Field
from rules.errors import InputError
from rules.language import tree as t
from rules.language.bind import bind
from rules.language.parse import parse
from rules.language.typed import BOOLEAN
from rules.language.words import GAP
from rules.language.write import write


class Clause:
    """It is typed if the form has a field of its very name. `text` is what the record gets, and `tree` its sense."""

    def __init__(
        self,
        setting: Setting,
        name: str,
        label: str,
        stored: str | None = None,
        *,
        hint: str = "",
        required: bool = False,
        wanted: Field = BOOLEAN,
    ) -> None:
        self.setting, self.name, self.label, self.wanted = setting, name, label, wanted
        self.tree: t.Node | None = None
        sheet, notice = setting.sheet, ""
        if stored and not self._fill(stored):
            sheet[name] = stored
        elif sheet["redraw"] == f"build:{name}":
            if not sheet.text(name) or self._fill(sheet.text(name)):
                sheet.values.pop(name, None)
            else:
                notice = "Rows cannot say this, so it stays as it is typed."
        self.is_typed = name in sheet.values
        if sheet["redraw"] == f"type:{name}" and wanted is not BOOLEAN and self._is_untouched():
            sheet[name], self.is_typed = "", True
        faults = sheet.faults
        parts = self._typed() if self.is_typed else self._built()
        if sheet["redraw"] == f"type:{name}" and not self.is_typed:
            if sheet.faults > faults:
                notice = "Finish or remove the unfinished rows first, so that nothing is lost."
            else:
                sheet[name], self.is_typed = self.text, True
                parts = self._typed()
        self.part = Part(
            "group", f"{name}-clause", label, parts=parts, hint="" if self.tree else hint, labelled=True, style="clause"
        )
        parts += [said(notice, "notice warning")] if notice else []
        self.blamed = parts[0] if self.is_typed else self.part
        if required and not self.text:
            sheet.fault(self.blamed, "this is needed")
        if self.text and not sheet.saving and sheet.faults == faults:
            self._check()

    def _is_untouched(self) -> bool:
        entered = {text for key, text in self.setting.sheet.values.items() if key.startswith(f"{self.name}-")}
        return not self.is_typed and entered <= {"", VALUE}

    def _fill(self, text: str) -> bool:
        if self.wanted is BOOLEAN:
            return fill_group(self.setting, f"{self.name}-is", text)
        return fill_amount(self.setting, f"{self.name}-amount", text, self.wanted)

    def _switch(self, to: str, words: str) -> Part:
        says = f"{self.label} is now {'typed' if to == 'type' else 'in rows'}."
        return button("redraw", f"{to}:{self.name}", words, f"{words}: {self.label}", says=says, style="switch")

    def _built(self) -> list[Part]:
        switch = self._switch("type", "Type it instead")
        if self.wanted is BOOLEAN:
            part, self.tree = group(self.setting, f"{self.name}-is", self.label)
            parts = part.parts
            parts[-1].parts.append(switch)
        else:
            amount = amounts.pick(self.setting, f"{self.name}-amount", f"{self.label}: value", self.wanted)
            parts, self.tree = [run(*amount.parts), run(switch)], amount.tree
        self.text = write(self.tree) if self.tree else ""
        return parts

    def _typed(self) -> list[Part]:
        sheet = self.setting.sheet
        self.text = sheet.text(self.name)
        try:
            self.tree = parse(self.text) if self.text else None
        except InputError:
            self.tree = GAP
        names = ", ".join(key for key in self.setting.subjects if key[0] != "~")
        help_ = Part("more", f"{self.name}-names", "Names that you can use", parts=[said(names, "code")])
        box = sheet.control("area", self.name, f"{self.label}: expression", style="code")
        return [box, run(help_, self._switch("build", "Build it in rows"))]

    def _check(self) -> None:
        """Errors show while it is being written. On saving, the engine reports the same ones."""
        try:
            bind(parse(self.text), self.setting.scope, None if self.name == "means" else self.wanted)
        except InputError as error:
            self.blamed.errors += map(str, error.problems)
