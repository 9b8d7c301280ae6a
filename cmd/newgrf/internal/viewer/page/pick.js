// What choosing something in the list does to the state.

import {announce} from './notices.js';
import {ask, change, changeAll, loadKeys, loadQuery, refresh, state, viewKeys} from './state.js';

// picks keeps quick choices in their order.
let picks = Promise.resolve();

// pick shows a thing in place of what is shown, or couples it.
export function pick(thing, couples) {
  picks = picks.then(() => couples && !thing.tile && state.get('consist') ? couple(thing) : replace(thing))
    .catch(refresh); // showing the state again brings up the reason
}

async function replace({id, tile}) {
  const wasTrain = document.querySelectorAll('#entries li').length > 1;
  const common = [...loadKeys, ...viewKeys, 'colours', 'direction', 'year', 'seed'];
  if (tile) {
    changeAll({tile}, common);
  } else {
    const consist = await ask('reference', loadQuery({id}));
    if (state.has('tile')) changeAll({consist}, common); else change({consist, position: '', bits: ''});
  }
  if (wasTrain) announce('This has replaced the train. Undo brings it back, and + couples.');
}

async function couple({id}) {
  const {vehicle, refusal} = await ask('coupling', loadQuery({id, consist: state.get('consist')}));
  if (refusal) return announce(`Nothing was added. ${refusal}`);
  change({consist: `${state.get('consist')}, ${vehicle}`, position: 'last'});
}
