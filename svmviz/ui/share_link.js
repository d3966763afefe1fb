// A link or other text, with a button that copies it.

/** @param {{parentElement: ShadowRoot, data: Record<"name" | "text" | "label" | "copy" | "copied", string>}} component */
export default function ({ parentElement, data }) {
  const field = /** @type {HTMLInputElement} */ (parentElement.querySelector("input"));
  const button = /** @type {HTMLButtonElement} */ (parentElement.querySelector("button"));
  field.value = data.text;
  field.dataset.testid = data.name;
  field.ariaLabel = data.label;
  field.onfocus = () => field.select();
  button.textContent = data.copy;
  button.onclick = () => {
    field.select();
    // navigator.clipboard is missing over plain HTTP, which is how a class reaches a laptop.
    if (document.execCommand("copy")) button.textContent = data.copied;
    button.focus();
  };
}
