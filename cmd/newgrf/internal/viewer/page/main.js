// Keeps the page in step with the state and with the files.

import {byId, el, tell} from './dom.js';
import {ask, change, changes, loadQuery, state} from './state.js';
import {showCargoes, showSettings, showState} from './controls.js';
import {showExplanation} from './explanation.js';
import {showLooks} from './looks.js';
import {room, showDrawing, showEntries} from './stage.js';
import {markVehicle, showVehicles} from './vehicles.js';

const pollInterval = 400;

let build = {};
let contents, contentsKey;
let updating = false, outdated = false;

// update has one question under way at a time, and then catches up with the latest state.
async function update() {
  outdated = true;
  if (updating) return;
  updating = true;
  document.body.ariaBusy = true;
  while (outdated) {
    outdated = false;
    try {
      if (!build.error) await show();
    } catch (error) {
      showProblem(error.message);
    }
  }
  updating = false;
  document.body.ariaBusy = false;
}

async function show() {
  const key = `${build.id} ${loadQuery()}`;
  if (key !== contentsKey) {
    contents = await ask('sets', loadQuery());
    contentsKey = key;
    showSettings(contents);
    showVehicles(contents.vehicles, build.id);
    const title = contents.sets.map(set => set.title).join(' + ');
    byId('title').textContent = title;
    document.title = `${title} · newgrf`;
  }
  if (!state.get('consist')) return begin();
  const scene = await ask('scene', `${state}&fit=${room()}`);
  showEntries(scene);
  if (scene.error) throw new Error(scene.error);
  showCargoes(scene.cargoes);
  if (!outdated) showState(contents, scene);
  showDrawing(scene);
  showExplanation(scene, contents.sets.length > 1);
  markVehicle(scene.bought);
  showLooks(scene, build.id);
  showProblem('', scene.problems);
}

// begin chooses a consist for a page that has none.
async function begin() {
  const start = state.size ? {} : Object.fromEntries(new URLSearchParams(contents.start));
  if (!start.consist && contents.vehicles.length === 0) {
    throw new Error(`There are no vehicles in the ${contents.climate} climate. The set may need another climate, a parameter or a cargo set.`);
  }
  start.consist ||= await ask('reference', loadQuery({id: contents.vehicles[0].id}));
  change(start, {replace: true});
}

// showProblem says why the state cannot be shown, if it cannot, and what else is amiss.
function showProblem(failure, notes = []) {
  const notices = contents ? [...contents.warnings ?? [], ...contents.sets.flatMap(set => set.notices ?? [])] : [];
  tell(byId('problem'), failure && el('p', {className: 'failure'}, failure), [...notices, ...notes].map(note => el('p', {}, note)));
  document.body.classList.toggle('failed', !!failure);
  if (failure && contents) showState(contents);
}

function showBuild(heading, reason, status) {
  tell(byId('trouble'), reason && [el('strong', {}, heading), el('pre', {}, reason)]);
  document.body.classList.toggle('broken', !!reason);
  byId('status').textContent = status;
}

async function watch() {
  try {
    const now = await ask('build');
    if (now.id !== build.id) {
      const time = new Date().toLocaleTimeString();
      showBuild('This build cannot be loaded.', now.error, now.error ? 'Waiting for the next build' : `${'id' in build ? 'Reloaded' : 'Loaded'} at ${time}`);
      build = now;
      update();
    }
  } catch {
    if (build.id !== '') showBuild('The viewer has stopped.', 'Run newgrf serve again, and this page will carry on.', 'Not connected');
    build = {id: '', error: 'not connected'};
  }
  setTimeout(watch, pollInterval);
}

changes.addEventListener('change', update);
watch();
