// The state is the query of the page's address, under the names of the command's flags.

export let state = new URLSearchParams(location.search);

// changes has a "step" event for what the user does, and "change" for the rest.
// Going back or forward has a "travel" event first.
export const changes = new EventTarget();

// run is the field whose changes are making one entry in the history.
let run, writing;

// stepsBack is how many of the history's entries lead up to this one on this page.
export const stepsBack = () => history.state ?? 0;

// refresh has the state shown again.
export const refresh = () => changes.dispatchEvent(new Event('change'));

// endRun gives the next change an entry of its own.
export function endRun() {
  if (writing) rewrite();
  run = undefined;
}

function rewrite() {
  writing = clearTimeout(writing);
  history.replaceState(stepsBack(), '', `?${state}`);
}

// change sets some keys; an empty value removes its key. It makes an entry in the
// history, unless it is to replace one or goes on from the last, as a slider does.
export function change(values, {replace = false, from} = {}) {
  const goesOn = from && from === run, before = String(state);
  if (!goesOn) endRun();
  for (const [key, value] of Object.entries(values)) {
    state.delete(key);
    for (const one of [value].flat()) {
      if (one || one === 0) state.append(key, one);
    }
  }
  if (goesOn) {
    // Browsers refuse to rewrite the address as fast as a slider moves.
    writing ??= setTimeout(rewrite, 150);
  } else if (replace || isSame(before)) {
    rewrite();
  } else {
    history.pushState(stepsBack() + 1, '', `?${state}`);
    run = from;
  }
  changes.dispatchEvent(new Event(replace ? 'change' : 'step'));
}

function isSame(query) {
  const [a, b] = [query, state].map(one => new URLSearchParams(one));
  a.sort();
  b.sort();
  return String(a) === String(b);
}

// changeAll is change, but it also removes every key that is not to be kept.
export function changeAll(values, kept) {
  const dropped = [...state.keys()].filter(key => !kept.includes(key)).map(key => [key, '']);
  change({...Object.fromEntries(dropped), ...values});
}

addEventListener('popstate', () => {
  run = writing = clearTimeout(writing);
  state = new URLSearchParams(location.search);
  changes.dispatchEvent(new Event('travel'));
  changes.dispatchEvent(new Event('step'));
});

// viewKeys are the keys that say how to draw, whatever is shown.
export const viewKeys = ['zoom', 'track', 'boxes'];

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
