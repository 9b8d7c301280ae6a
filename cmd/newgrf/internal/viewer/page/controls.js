// The controls for the state, and for the sets' parameters.

import {byId, el, fill} from './dom.js';
import {change, changeAll, state} from './state.js';

// Each of these sets the key that it is named for.
const fields = [...document.querySelectorAll('aside [name]')];
const field = name => fields.find(control => control.name === name);

let colours = [];

for (const control of fields) {
  const set = () => change({[control.name]: control.type === 'checkbox' ? control.checked : control.value});
  if (control.name === 'consist') {
    control.onchange = () => change({consist: control.value, position: ''});
  } else {
    control.oninput = set;
  }
}

byId('reset').onclick = () => changeAll({}, ['consist']);

// showState sets the controls. Without a scene, those that only a scene can settle are left alone.
export function showState(contents, scene) {
  const defaults = {climate: contents.climate, year: scene?.year, load: '0'};
  for (const control of fields) {
    const value = state.get(control.name) ?? defaults[control.name] ?? '';
    if (control.type === 'checkbox') {
      control.checked = value === 'true';
    } else if (control.type === 'range') {
      control.value = parseInt(value);
    } else if (control.type !== 'number' || control !== document.activeElement) {
      control.value = value;
      if (control.selectedIndex < 0) control.selectedIndex = 0; // as for view=map, which is the default
    }
  }
  field('year').classList.toggle('automatic', !state.has('year'));
  if (scene && !state.has('zoom')) field('zoom').options[0].text = `Fit (${scene.zoom.replace('x', '')}×)`;
  byId('load').value = `${field('load').value}%`;
  colours = scene?.colours ?? colours;
  ['first', 'second'].forEach((group, i) => {
    for (const radio of byId(group).elements) radio.checked = radio.value === colours[i];
  });
}

export function showCargoes(cargoes) {
  const options = cargoes.map(cargo => new Option(`${cargo.name} (${cargo.label})`, cargo.label));
  const chosen = state.get('cargo');
  if (chosen && !cargoes.some(cargo => cargo.label === chosen)) options.push(new Option(chosen));
  fill(field('cargo'), new Option('As bought', ''), options);
  field('cargo').value = chosen ?? '';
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
  fill(byId('parameters'), sets.map(set => [
    el('h2', {}, contents.sets.length > 1 ? set.title : 'Parameters'),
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
