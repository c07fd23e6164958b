// Adds a line to the order form, by copying the first and numbering its fields.
document.getElementById("add-line").addEventListener("click", () => {
  const lines = document.getElementById("lines");
  const line = lines.firstElementChild.cloneNode(true);
  const [product, quantity] = line.querySelectorAll("select, input");
  const number = lines.children.length + 1;
  Object.assign(product, { name: `product-${number}`, value: "" });
  Object.assign(quantity, { name: `quantity-${number}`, value: "1" });
  lines.append(line);
});
