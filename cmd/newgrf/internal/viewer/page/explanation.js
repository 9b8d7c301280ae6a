// The lookup of the chosen part, step by step.

import {byId, el, fill, plural, span} from './dom.js';
import {baseName, placeName} from './names.js';

const deepestIndent = 8;

export function showExplanation(scene, nameFiles) {
  const copy = el('button', {name: 'copy', async onclick() {
    await navigator.clipboard.writeText(scene.command);
    copy.textContent = 'Copied';
  }}, 'Copy');
  const explain = scene.explanation ? ofVehicle : scene.tileExplanation ? ofTile : ofWhole;
  fill(byId('explanation'), explain(scene, nameFiles), scene.command && el('div', {className: 'command'}, el('code', {}, scene.command), copy));
}

const sourced = (text, source) => span('words', text, source && span('source', placeName(source)));

function ofVehicle({explanation: {kind, number, situation, override, layers, recolouring}, sprites}, nameFiles) {
  return [
    el('p', {className: 'quiet'}, `${kind} ${number}, ${situation}`),
    el('p', {}, 'Override: ', el('strong', {}, override.chosen), `, because ${override.why}.`),
    override.others && el('details', {className: 'quiet'}, el('summary', {}, `${override.others.length} passed over`), override.others.join('; ')),
    layers.map(({steps, sprite, outcome}, i) => [
      steps && [el('h3', {}, `Layer ${i}`), walk(steps, nameFiles)],
      el('p', {className: sprite ? 'outcome' : 'quiet'}, sprite && span('thumbnail', el('img', {src: sprites[i], alt: ''})), sourced(outcome, sprite?.source)),
    ]),
    recolouring && [el('h3', {}, 'Callback colour_mapping'), walk(recolouring, nameFiles)],
  ];
}

function ofTile({tileExplanation: {kind, number, situation, walks, pieces, outcome}}, nameFiles) {
  const piece = ({file, sprite, placed, source}) => el('li', {}, sourced([`${file ? '' : 'base '}sprite ${sprite}`, placed && `: ${placed}`], source));
  return [
    el('p', {className: 'quiet'}, `${kind} ${number}, ${situation}`),
    walks.map(({title, steps}) => [el('h3', {}, title), walk(steps, nameFiles)]),
    el('h3', {className: 'sentence'}, outcome),
    el('ol', {}, pieces.map(piece)),
  ];
}

function ofWhole({movable}) {
  return [
    el('p', {}, 'This is the whole thing. Choose the look of one tile to see how its sprites are arrived at.'),
    movable.length > 0 && el('h3', {}, 'Sprites shown'),
    el('ol', {}, movable.map(({file, number, source}) => el('li', {}, sourced(`sprite ${number} of ${file}`, source)))),
  ];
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
