// Every look of the chosen vehicle or tile. Choosing one sets a state that shows it.

import {byId, el, fill, plural, span} from './dom.js';
import {ask, changeAll, loadKeys, loadQuery, state, viewKeys} from './state.js';

const list = byId('looks'), filter = byId('looks-filter'), note = byId('looks-note');

let subject, subjectKey, subjectThing, asking, rows = [], showing;

export function showLooks(scene, build) {
  showing = scene;
  const query = loadQuery(scene.tile ? tileSubject(scene) : {id: scene.bought});
  if (subjectKey === `${build} ${query}`) return mark();
  // A build may give the same thing another ID or name.
  const thing = (scene.tile ?? scene.entries[scene.entry].identity).split(' (')[0];
  if (thing !== subjectThing) {
    filter.value = '';
    rows = [];
    fill(list);
    byId('looks-count').textContent = '';
  }
  [subject, subjectKey, subjectThing] = [query, `${build} ${query}`, thing];
  fetchFrom(0, rows.length);
}

const tileSubject = ({tile, colours}) => ({tile, colours, year: state.get('year') ?? '', seed: state.get('seed') ?? ''});

filter.oninput = () => subject && fetchFrom(0);

// fetchFrom replaces the rows from one on. It takes pages until it has as many as are wanted.
async function fetchFrom(first, wanted = 0) {
  asking?.abort();
  const {signal} = asking = new AbortController();
  if (!list.firstChild) fill(note, 'Working them out…');
  list.ariaBusy = true;
  try {
    const found = rows.slice(0, first);
    let page;
    do {
      page = await ask('looks', `${subject}&${new URLSearchParams({first: found.length, filter: filter.value})}`, signal);
      found.push(...page.looks.map((look, i) => ({look, button: button(look, found.length + i)})));
    } while (found.length < Math.min(wanted, page.matching) && page.looks.length > 0);
    rows = found;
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
    changeAll(wanted, [...loadKeys, ...viewKeys, 'colours', 'direction', ...wanted.pose ? ['year', 'seed'] : []]);
  };
  return el('button', {name: `look ${index}`, onclick},
    span('thumbnail', el('img', {src: look.picture, alt: ''})),
    span('words', look.condition, look.remark && span('quiet', look.remark)));
}

// mark marks one look: of those that have the sprites on show, the one whose state is nearest.
function mark() {
  const candidates = rows.filter(row => isDrawn(row.look)).sort((a, b) => distance(a.look) - distance(b.look));
  for (const row of rows) row.button.ariaCurrent = row === candidates[0];
}

function isDrawn({query, layers}) {
  const wanted = new URLSearchParams(query);
  if (showing.tileLook) return wanted.get('look') === showing.tileLook;
  if (showing.tile) return wanted.get('pose') === String(showing.pose);
  return layers.length === showing.look.length && showing.look.every(({sprite, recolour, company}, i) => {
    const {first, count, recolour: own} = layers[i];
    return sprite >= first && sprite < first + count && (company || recolour === own);
  });
}

function distance({query, layers}) {
  const pairs = [...new URLSearchParams(query)];
  const differing = pairs.filter(([key, value]) => state.get(key) !== value).length;
  const hasOtherColours = layers?.some((layer, i) => layer.recolour !== showing.look[i].recolour);
  const firstColour = pairs.find(([key]) => key === 'colours')?.[1].split(',')[0] ?? showing.colours[0];
  // Of two states that both hold, the one that says more is the nearer.
  if (differing === 0) return -pairs.length;
  return differing + (hasOtherColours ? 100 : 0) + (firstColour === showing.colours[0] ? 0 : 100);
}
