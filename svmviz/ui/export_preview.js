/**
 * The export dialog's preview, with a button that copies it to the clipboard.
 *
 * @typedef {{png: string, alt: string, copy: string, copied: string, blocked: string}} Preview
 * @param {{data: Preview, parentElement: ShadowRoot}} component
 */
export default function ({ data, parentElement }) {
  const image = /** @type {HTMLImageElement} */ (parentElement.querySelector("img"));
  const button = /** @type {HTMLButtonElement} */ (parentElement.querySelector("button"));
  const status = /** @type {HTMLElement} */ (parentElement.querySelector("[role=status]"));
  image.src = `data:image/png;base64,${data.png}`;
  image.alt = data.alt;
  button.textContent = data.copy;
  status.textContent = "";
  button.onclick = async () => {
    const bytes = Uint8Array.from(atob(data.png), (character) => character.charCodeAt(0));
    try {
      await navigator.clipboard.write([new ClipboardItem({ "image/png": new Blob([bytes], { type: "image/png" }) })]);
      status.textContent = data.copied;
    } catch {
      status.textContent = data.blocked; // browsers allow it only on localhost and over HTTPS
    }
  };
}
