// The picture of the consist, with the controls that turn it and choose a part.

import {byId, el, fill, shortcut, span} from './dom.js';
import {change, refresh, state} from './state.js';

const directions = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];
const stage = byId('stage'), picture = byId('picture'), marker = byId('marker');

let parts = [], position = 0, framed, fitted;

const facing = () => (state.get('direction') || 'W').toUpperCase();
const middle = box => ({x: (box.Min.X + box.Max.X) / 2, y: (box.Min.Y + box.Max.Y) / 2});
const isDrawn = part => part?.box && part.box.Min.X < part.box.Max.X;

// room is the size of picture that needs no scrolling.
export function room() {
  const margins = 2 * byId('frame').clientTop;
  return `${stage.offsetWidth - margins}x${stage.offsetHeight - margins}`;
}

export function showDrawing(scene) {
  parts = scene.parts ?? [];
  position = scene.explanation?.position ?? 0;
  stage.dataset.kind = scene.ground;
  document.body.classList.toggle('tile', !!scene.tile);
  document.body.classList.toggle('one-tile', !!scene.tileLook);
  picture.onload = pointAtPart;
  picture.src = scene.picture;
  picture.alt = scene.tile ?? state.get('consist');
  byId('boxes').setAttribute('d', scene.boxes.map(edges).join(''));

  const compass = byId('compass');
  if (!compass.firstChild) fill(compass, directions.map(directionButton));
  directions.forEach((name, i) => {
    Object.assign(compass.children[i], {ariaPressed: name === facing(), disabled: scene.ground === 'window'});
    if (scene.compass) compass.children[i].querySelector('img').src = scene.compass[i];
  });

  fill(byId('part'), parts.map((part, i) => new Option(`${i}: ${part.name}`, i, false, i === position)));
}

function directionButton(name) {
  return el('button', {name, ariaLabel: `Face ${name}`, onclick: () => change({direction: name})}, span('thumbnail', el('img', {alt: ''})), name);
}

// edges returns the path round a box, whose corners differ in one bit of their index along each edge.
function edges(corners) {
  const edge = (a, b) => `M${a.X} ${a.Y}L${b.X} ${b.Y}`;
  return corners.flatMap((corner, i) => [1, 2, 4].filter(bit => i & bit).map(bit => edge(corner, corners[i - bit]))).join('');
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

const turn = eighths => parts.length > 0 && change({direction: directions[(directions.indexOf(facing()) + eighths + 8) % 8]});
const step = places => parts.length > 0 && change({position: position = (position + places + parts.length) % parts.length});

shortcut('[', () => turn(-1));
shortcut(']', () => turn(1));
shortcut(',', () => step(-1));
shortcut('.', () => step(1));

new ResizeObserver(() => {
  if (fitted && fitted !== room() && !state.has('zoom')) refresh();
  fitted = room();
}).observe(stage);
