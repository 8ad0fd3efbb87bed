// The page's text in the chosen language. All of it comes from Words.labels().

let labels = {};

export const label = (name) => labels[name];

/** The first of the wanted tags, such as sv-SE, that there is a translation for. */
export function bestLanguage(languages, wanted) {
  const codes = wanted.flatMap((tag) => (tag ? [tag.replace("-", "_"), tag.split("-")[0]] : []));
  return codes.find((code) => Object.hasOwn(languages, code)) ?? "en";
}

export function useLanguage(languages, code) {
  labels = languages[code].labels;
  document.documentElement.lang = code.replace("_", "-");
  for (const each of document.querySelectorAll("[data-label]")) {
    each.textContent = label(each.dataset.label);
  }
  for (const each of document.querySelectorAll("[data-name]")) {
    each.ariaLabel = label(each.dataset.name);
    if (each.matches("input")) each.placeholder = each.ariaLabel;
  }
}

/** Give an element a label, which then follows the language. */
export function labelled(element, name) {
  element.dataset.label = name;
  element.textContent = label(name);
  return element;
}
