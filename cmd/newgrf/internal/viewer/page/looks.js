// Every look of the chosen vehicle. Choosing one sets a state that shows it.

import {byId, el, fill, plural, span} from './dom.js';
import {ask, changeAll, loadKeys, loadQuery, state} from './state.js';

const list = byId('looks'), filter = byId('looks-filter'), note = byId('looks-note');

let subject, subjectKey, asking, rows = [], showing;

export function showLooks(scene, build) {
  showing = scene.look;
  const query = loadQuery({id: scene.bought});
  if (subjectKey === `${build} ${query}`) return mark();
  if (subject?.get('id') !== query.get('id')) {
    filter.value = '';
    fill(list);
    byId('looks-count').textContent = '';
  }
  subject = query;
  subjectKey = `${build} ${query}`;
  fetchFrom(0);
}

filter.oninput = () => subject && fetchFrom(0);

async function fetchFrom(first) {
  asking?.abort();
  const {signal} = asking = new AbortController();
  if (!list.firstChild) fill(note, 'Working them out…');
  list.ariaBusy = true;
  try {
    const page = await ask('looks', `${subject}&${new URLSearchParams({first, filter: filter.value})}`, signal);
    rows = [...rows.slice(0, first), ...page.looks.map((look, i) => ({key: look.key, button: button(look, first + i)}))];
    fill(list, rows.map(row => el('li', {}, row.button)));
    byId('looks-count').textContent = page.matching < page.total ? `${page.matching} of ${page.total}` : page.total;
    const left = page.matching - rows.length;
    fill(note,
      left > 0 && el('button', {name: 'more', onclick: () => fetchFrom(rows.length)}, plural(left, 'more look')),
      page.limits?.length > 0 && el('p', {}, `There may be more, since ${page.limits.join('; ')}.`));
    mark();
  } catch (error) {
    if (signal.aborted) return;
    subjectKey = undefined;
    fill(list);
    fill(note, error.message);
  }
  list.ariaBusy = false;
}

function button(look, index) {
  const onclick = () => {
    const wanted = Object.fromEntries(new URLSearchParams(look.query));
    changeAll({colours: state.get('colours'), direction: state.get('direction'), ...wanted}, [...loadKeys, 'zoom']);
  };
  return el('button', {name: `look ${index}`, onclick},
    span('thumbnail', el('img', {src: look.picture, alt: ''})),
    span('words', look.condition, look.remark && span('quiet', look.remark)));
}

function mark() {
  for (const row of rows) row.button.ariaCurrent = row.key === showing;
}
