// The state is the query of the page's address, under the names of the command's flags.

export let state = new URLSearchParams(location.search);

export const changes = new EventTarget();

let lastKeys, writing;

// change sets some keys; an empty value removes its key. A run of changes to one
// key, as from a slider, makes one entry in the history.
export function change(values, {replace = false} = {}) {
  for (const [key, value] of Object.entries(values)) {
    state.delete(key);
    for (const one of [value].flat()) {
      if (one || one === 0) state.append(key, one);
    }
  }
  const keys = Object.keys(values).join();
  clearTimeout(writing);
  if (replace) {
    history.replaceState(null, '', `?${state}`);
  } else if (keys === lastKeys && !('consist' in values)) {
    // Browsers refuse to rewrite the address as fast as a slider moves.
    writing = setTimeout(() => history.replaceState(null, '', `?${state}`), 150);
  } else {
    history.pushState(null, '', `?${state}`);
  }
  lastKeys = keys;
  changes.dispatchEvent(new Event('change'));
}

// changeAll is change, but it also removes every key that is not to be kept.
export function changeAll(values, kept) {
  const dropped = [...state.keys()].filter(key => !kept.includes(key)).map(key => [key, '']);
  change({...Object.fromEntries(dropped), ...values});
}

addEventListener('popstate', () => {
  clearTimeout(writing);
  state = new URLSearchParams(location.search);
  lastKeys = undefined;
  changes.dispatchEvent(new Event('change'));
});

// loadKeys are the keys that decide how the sets are loaded.
export const loadKeys = ['climate', 'param'];

// loadQuery returns those keys, and any others given.
export function loadQuery(others = {}) {
  return new URLSearchParams([...[...state].filter(([key]) => loadKeys.includes(key)), ...Object.entries(others)]);
}

// ask puts a question to the server, and throws its reason if there is no answer.
export async function ask(what, query = '', signal = null) {
  const response = await fetch(`api/${what}?${query}`, {signal});
  const isJSON = response.headers.get('Content-Type') === 'application/json';
  const answer = isJSON ? await response.json() : {error: await response.text()};
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
