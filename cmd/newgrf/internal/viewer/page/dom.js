// Everything on the page is made here, from text nodes and properties, so that
// no word of a set can become markup.

export const byId = id => document.getElementById(id);

const present = children => children.flat(Infinity).filter(child => child || child === 0);

export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

export const span = (className, ...children) => el('span', {className}, children);

// fill replaces an element's children. The focus stays with the control that has the same name.
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.name;
  const fragment = new DocumentFragment();
  for (const child of present(children)) fragment.append(child);
  parent.replaceChildren(fragment);
  if (!focused) return;
  const successor = parent.querySelector(`[name="${CSS.escape(focused)}"]`) ?? parent.querySelector('[name]');
  successor?.focus({preventScroll: true});
}

// tell shows some lines in an element, or hides it if there are none.
export function tell(element, ...lines) {
  fill(element, lines);
  element.hidden = !element.firstChild;
}

export const plural = (n, noun) => `${n} ${noun}${n === 1 ? '' : 's'}`;

// fold returns text without its differences of case, accents and spacing.
export const fold = text => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/ß/g, 'ss').replace(/\s+/g, ' ').trim();

// shortcut binds a key, for when nothing is being typed.
export function shortcut(key, action) {
  addEventListener('keydown', event => {
    const isTyping = event.target.matches('select, input:not([type=radio], [type=checkbox], [type=range])');
    // Some keyboards need AltGr for brackets, which looks like Ctrl and Alt together.
    if (event.key !== key || isTyping || event.metaKey || event.ctrlKey && !event.altKey) return;
    event.preventDefault();
    action();
  });
}
