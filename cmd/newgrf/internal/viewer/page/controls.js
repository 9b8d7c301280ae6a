// The controls for the state, and for the sets' parameters.

import {byId, el, fill} from './dom.js';
import {setLivery, without} from './entries.js';
import {change, changeAll, changes, endRun, state, viewKeys} from './state.js';

// Each of these sets the key that it is named for.
const fields = [...document.querySelectorAll('aside [name], #lining-up [name]')];
const field = name => fields.find(control => control.name === name);

// typing is the field that is not to be rewritten under the user's hands.
let colours = [], typing;

// implied returns what else must change for a control to have the last word.
function implied(name) {
  switch (name) {
    case 'cargo': return {...without('cargo'), ...without('livery')};
    case 'load': return without('load');
    case 'seed': return {...without('seed'), bits: ''};
    case 'consist': return {position: '', bits: ''};
  }
}

for (const control of fields) {
  const {name, type} = control;
  const set = from => change({[name]: type === 'checkbox' ? control.checked : control.value, ...implied(name)}, {from});
  const isGradual = type === 'range' || type === 'number';
  control.oninput = () => {
    typing = type === 'text' || type === 'number' ? control : undefined;
    if (isGradual) set(control);
  };
  control.onchange = () => {
    typing = undefined;
    if (isGradual) endRun(); else set();
  };
}

changes.addEventListener('travel', () => typing = undefined);

byId('reset').onclick = () => changeAll({}, ['consist', 'tile', ...viewKeys.filter(key => key !== 'zoom')]);

// showState sets the controls to what is drawn. Without a scene, those that only a scene can settle are left alone.
export function showState(contents, scene) {
  const defaults = {climate: contents.climate, year: scene?.year, load: '0'};
  const given = name => scene?.mended[name] ? scene.mended[name][0] : state.get(name);
  for (const control of fields.filter(control => control !== typing)) {
    const value = scene?.drawn?.[control.name] ?? given(control.name) ?? defaults[control.name] ?? '';
    if (control.type === 'checkbox') {
      control.checked = /^(t|true|1)$/i.test(value);
    } else if (control.type === 'range') {
      control.value = {empty: 0, full: 100}[value] ?? parseInt(value);
    } else {
      control.value = value;
      if (control.selectedIndex < 0) control.selectedIndex = 0; // as for view=map, which is the default
    }
  }
  field('year').classList.toggle('automatic', !state.has('year'));
  if (scene) field('zoom').options[0].text = state.has('zoom') ? 'Fit' : `Fit (${scene.zoom.replace('x', '')}×)`;
  byId('load').value = `${field('load').value}%`;
  colours = scene?.colours ?? colours;
  ['first', 'second'].forEach((group, i) => {
    for (const radio of byId(group).elements) radio.checked = radio.value === colours[i];
  });
}

// showChoices offers the cargoes and liveries of what is shown.
export function showChoices({cargoes, liveries, entry, drawn}) {
  const options = (cargoes ?? []).map(cargo => new Option(`${cargo.name} (${cargo.label})`, cargo.label));
  const chosen = state.get('cargo');
  if (chosen && !options.some(option => option.value === chosen)) options.push(new Option(`${chosen} (not carried)`, chosen));
  fill(field('cargo'), new Option('As bought', ''), options);

  const livery = byId('livery');
  livery.parentElement.hidden = !liveries;
  fill(livery, liveries?.map(({name, text}) => new Option(name, text)));
  livery.value = drawn?.livery;
  livery.onchange = () => setLivery(entry, livery.value);
}

export function showSettings(contents) {
  ['first', 'second'].forEach((group, i) => {
    fill(byId(group), byId(group).querySelector('legend'), contents.colours.map(({name, css}) => {
      const onchange = () => change({colours: (colours = colours.with(i, name)).join()});
      const radio = el('input', {type: 'radio', name: group, value: name, title: name, ariaLabel: name, onchange});
      radio.style.background = css;
      return radio;
    }));
  });
  const sets = contents.sets.filter(set => set.parameters);
  const title = set => sets.some(other => other !== set && other.title === set.title) ? `${set.title} (${set.file})` : set.title;
  fill(byId('parameters'), sets.map(set => [
    el('h2', {}, contents.sets.length > 1 ? title(set) : 'Parameters'),
    set.parameters.map(parameterControl),
  ]));
}

function parameterControl(p, index) {
  const others = () => state.getAll('param').filter(setting => !setting.startsWith(`${p.key}=`));
  const set = text => change({param: [...others(), text && `${p.key}=${text}`]});
  const common = {name: `parameter ${index} ${p.key}`, disabled: !p.key};
  if (p.switch) {
    const onchange = event => set(p.choices[+event.target.checked].text);
    return el('label', {className: 'tick', title: p.description}, el('input', {...common, type: 'checkbox', checked: p.value > 0, onchange}), p.name);
  }
  const onchange = event => set(event.target.value);
  return el('label', {title: p.description}, p.name, p.choices
    ? el('select', {...common, onchange}, p.choices.map((choice, i) => new Option(choice.name, choice.text, false, p.min + i === p.value)))
    : el('input', {...common, type: 'number', min: p.min, max: p.max, value: p.value, onchange}));
}
