// A PDF's page, shown over the work so that nothing typed is lost.

export async function load(url) {
  const response = await fetch(url, { redirect: "error" });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

export async function showPage(address) {
  const url = new URL(address, location);
  url.searchParams.set("bare", "");
  const html = await load(url);
  const dialog = document.querySelector("dialog.page") ?? document.body.appendChild(document.createElement("dialog"));
  dialog.className = "page card";
  dialog.ariaLabel = "The page as it is printed";
  dialog.innerHTML = html;
  dialog.querySelector("img").onload = () => dialog.querySelector("rect")?.scrollIntoView({ block: "center", inline: "center" });
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("[data-close]").focus();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-printed], dialog.page [data-close]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.matches("[data-close]")) link.closest("dialog").close();
  else showPage(link.href).catch(() => location.assign(link.href));
});
