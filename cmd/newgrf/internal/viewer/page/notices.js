// What the page has to say: about the build, about the state, and about the last action.

import {byId, el, tell} from './dom.js';
import {change} from './state.js';

export function showBuild(heading, reason, status) {
  tell(byId('trouble'), reason && [el('strong', {}, heading), el('pre', {}, reason)]);
  document.body.classList.toggle('broken', !!reason);
  byId('status').textContent = status;
}

// showProblems says what is amiss, causes first: the sets that are inactive, and then why the state cannot be shown.
export function showProblems(contents, {error, problems, dropped, mended}) {
  const sets = contents?.sets ?? [];
  const inactive = sets.map(set => set.inactive).filter(Boolean);
  const forget = el('button', {name: 'forget', onclick: () => change({...mended, ...mended.consist && {bits: ''}})}, 'Forget it');
  tell(byId('problem'),
    [...inactive, error].map(text => text && el('p', {className: 'failure'}, text)),
    dropped && el('p', {className: 'dropped'}, dropped.join('\n'), Object.keys(mended).length > 0 && forget),
    [contents?.warnings, sets.map(set => set.notices), problems].flat(2).map(note => note && el('p', {}, note)));
  document.body.classList.toggle('failed', !!error);
  document.body.classList.toggle('inactive', inactive.length > 0);
}

// announce tells what has just happened, until the next change.
export function announce(...lines) {
  tell(byId('news'), lines);
}
