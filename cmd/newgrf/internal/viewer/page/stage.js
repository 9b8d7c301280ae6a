// The picture of the consist, with the controls that turn it and change its make-up.

import {byId, el, fill, shortcut, span} from './dom.js';
import {change, state} from './state.js';

const directions = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];
const stage = byId('stage'), picture = byId('picture'), marker = byId('marker');

let parts = [], position = 0, framed;

const facing = () => (state.get('direction') || 'W').toUpperCase();
const middle = box => ({x: (box.Min.X + box.Max.X) / 2, y: (box.Min.Y + box.Max.Y) / 2});
const isDrawn = part => part.box && part.box.Min.X < part.box.Max.X;

// room is the size of picture that needs no scrolling.
export function room() {
  const margins = 2 * byId('frame').clientTop;
  return `${stage.offsetWidth - margins}x${stage.offsetHeight - margins}`;
}

export function showDrawing(scene) {
  ({parts, explanation: {position}} = scene);
  stage.dataset.kind = scene.onMap ? scene.explanation.kind : 'window';
  picture.onload = pointAtPart;
  picture.src = scene.picture;
  picture.alt = state.get('consist');

  fill(byId('compass'), directions.map((name, i) => el('button', {
    name, ariaLabel: `Face ${name}`, ariaPressed: name === facing(), disabled: !scene.onMap, onclick: () => change({direction: name}),
  }, span('thumbnail', el('img', {src: scene.compass[i], alt: ''})), name)));

  fill(byId('part'), parts.map((part, i) => new Option(`${i}: ${part.name}`, i, false, i === position)));
}

// pointAtPart puts the marker over the chosen part, and brings that into view if it has moved.
function pointAtPart() {
  const part = parts[position];
  marker.hidden = !isDrawn(part) || parts.filter(isDrawn).length < 2;
  if (marker.hidden) return;
  const {x, y} = middle(part.box);
  Object.assign(marker.style, {left: `${x}px`, top: `${part.box.Min.Y}px`});
  if (framed === `${x} ${y}`) return;
  framed = `${x} ${y}`;
  const frame = byId('frame');
  stage.scrollTo(frame.offsetLeft + x - stage.clientWidth / 2, frame.offsetTop + y - stage.clientHeight / 2);
}

picture.onclick = ({offsetX, offsetY}) => {
  const distances = parts.map(part => isDrawn(part) ? Math.hypot(middle(part.box).x - offsetX, middle(part.box).y - offsetY) : Infinity);
  const least = Math.min(...distances);
  if (least < Infinity) change({position: distances.indexOf(least)});
};

byId('part').onchange = event => change({position: event.target.value});

const turn = eighths => change({direction: directions[(directions.indexOf(facing()) + eighths + 8) % 8]});
const step = places => change({position: position = (position + places + parts.length) % parts.length || 0});

shortcut('[', () => turn(-1));
shortcut(']', () => turn(1));
shortcut(',', () => step(-1));
shortcut('.', () => step(1));

export function showEntries({entries, explanation}) {
  const write = ({count, vehicle, details}) => [count > 1 ? `${count}x ${vehicle}` : vehicle, ...details].join(':');
  const button = (name, label, text, edit) => el('button', {name, title: label, ariaLabel: label, onclick() {
    edit();
    change({consist: entries.filter(entry => entry.count > 0).map(write).join(', '), position: ''});
  }}, text);
  const toggle = (entry, detail) => {
    entry.details = entry.details.includes(detail) ? entry.details.filter(other => other !== detail) : [...entry.details, detail];
  };
  const isTrain = entries.length > 1 || entries[0].count > 1 || explanation?.kind === 'train';

  fill(byId('entries'), entries.map((entry, i) => el('li', {},
    span('name', entry.count > 1 && `${entry.count} × `, entry.name),
    entry.details.map(detail => Object.assign(button(`${i} ${detail}`, `Remove ${detail}`, detail, () => toggle(entry, detail)), {className: 'detail'})),
    isTrain && [
      i > 0 && button(`${entry.name} forward`, `Move ${entry.name} forward`, '←', () => entries.splice(i - 1, 2, entry, entries[i - 1])),
      entry.flips && button(`${i} flip`, `Flip ${entry.name}`, '⇄', () => toggle(entry, 'flipped')),
      (entries.length > 1 || entry.count > 1) && button(`${i} fewer`, `One ${entry.name} fewer`, '−', () => entry.count--),
      button(`${i} more`, `One more ${entry.name}`, '+', () => entry.count++),
    ])));
}
