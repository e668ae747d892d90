// What `urlab share` put in this page. A page that `urlab serve` sends has none of it.

/** @type {{ variants: { label: string, toml: string }[], workshop: boolean, edition: string } | null} */
export const shared = JSON.parse(document.getElementById("shared")?.textContent ?? "null");

/** The names of the designer's games. */
export const designs = shared?.variants.map(({ label }) => label) ?? [];
export const hasWorkshop = shared?.workshop ?? true;
