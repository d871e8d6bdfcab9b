// The only way that these pages make elements. A string always becomes a text node.

const SVG = new Set(["svg", "rect", "polyline", "circle", "text"]);

export function h(tag, attributes = {}, ...children) {
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null && child !== "") element.append(child);
  }
  return element;
}

export const field = (label, control, more = "") =>
  h("label", { class: `field ${more}` }, h("span", {}, label), control);
export const option = (value, label = value) => h("option", { value }, label);
export const badge = (word) => h("span", { class: `badge ${word}` }, word);
export const alertBox = () => h("div", { class: "alert", role: "alert" });
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const shortId = (id) => id.slice(id.indexOf("-") + 1);

// A handler whose failure is shown in `box`.
export const guarded = (box, work) => async (event) => {
  if (event?.type === "submit") event.preventDefault();
  fill(box);
  try {
    await work(event);
  } catch (error) {
    if (error.name !== "AbortError") fill(box, error.message);
  }
};

// Calls that arrive while one runs become a single further run, so answers keep their order.
export function oneAtATime(work) {
  let wanted = false;
  let running = null;
  async function run() {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    wanted = true;
    return (running ??= run());
  };
}
