// The lookup of the chosen part, step by step.

import {byId, el, fill, plural, span} from './dom.js';
import {baseName, placeName} from './names.js';

const deepestIndent = 8;

export function showExplanation({explanation, sprites, command}, nameFiles) {
  if (!explanation) return fill(byId('explanation'));
  const {override, layers, recolouring} = explanation;
  const copy = el('button', {name: 'copy', async onclick() {
    await navigator.clipboard.writeText(command);
    copy.textContent = 'Copied';
  }}, 'Copy');

  fill(byId('explanation'),
    el('p', {className: 'quiet'}, `${explanation.kind} ${explanation.number}, ${explanation.situation}`),
    el('p', {}, 'Override: ', el('strong', {}, override.chosen), `, because ${override.why}.`),
    override.others && el('details', {className: 'quiet'}, el('summary', {}, `${override.others.length} passed over`), override.others.join('; ')),
    layers.map((layer, i) => [
      layer.steps && [el('h3', {}, `Layer ${i}`), walk(layer.steps, nameFiles)],
      el('p', {className: layer.sprite ? 'outcome' : 'quiet'}, layer.sprite && span('thumbnail', el('img', {src: sprites[i], alt: ''})),
        span('words', layer.outcome, layer.sprite?.source && span('source', placeName(layer.sprite.source)))),
    ]),
    recolouring && [el('h3', {}, 'Callback colour_mapping'), walk(recolouring, nameFiles)],
    el('div', {className: 'command'}, el('code', {}, command), copy));
}

// walk lists steps, with each run that has been told before folded away.
function walk(steps, nameFiles) {
  const runs = [];
  steps.forEach((step, i) => {
    if (i === 0 || step.repeat !== steps[i - 1].repeat) runs.push([]);
    runs.at(-1).push(step);
  });
  return runs.map(run => {
    const list = el('ol', {className: 'steps'}, run.map(step => line(step, nameFiles)));
    return run[0].repeat ? el('details', {className: 'repeats'}, el('summary', {}, `${plural(run.length, 'step')} as above`), list) : list;
  });
}

function line(step, nameFiles) {
  const file = baseName(step.file);
  const origin = [nameFiles && file, step.source && placeName(step.source)].filter(Boolean).join(' · ');
  const body = el('div', {className: step.depth ? 'called' : ''},
    origin && span('source', origin),
    span(`kind ${step.kind}`, step.kind), ' ', reading(step.test), ' ', span('branch', `→ ${step.branch}`),
    step.workings && el('ul', {}, step.workings.map(working => el('li', {}, reading(working)))));
  body.style.setProperty('--depth', Math.min(step.depth, deepestIndent));
  return el('li', {}, el('span', {className: 'number', title: `Sprite ${step.sprite} of ${file}`}, `#${step.sprite}`), body);
}

function reading({name, shown, into}) {
  const value = shown && span('value', shown);
  return el('code', {}, into && `${into} ← `, shown === name ? value : [name, value && [' = ', value]]);
}
