// Keeps the page in step with the state and with the files.

import {byId} from './dom.js';
import {ask, change, changes, loadQuery, refresh, state, stepsBack} from './state.js';
import {showChoices, showSettings, showState} from './controls.js';
import {known, showEntries} from './entries.js';
import {showExplanation} from './explanation.js';
import {markShown, showList} from './list.js';
import {showLooks} from './looks.js';
import {announce, showBuild, showProblems} from './notices.js';
import {clearNudges, nudgeQuery, showOffsets} from './nudge.js';
import {room, showDrawing} from './stage.js';

const pollInterval = 400;

let build = {};
let contents, contentsKey;
let updating = false, outdated = false;

// update has one question under way at a time, and then catches up with the latest state.
async function update() {
  byId('undo').disabled = stepsBack() === 0;
  outdated = true;
  if (updating) return;
  updating = true;
  document.body.ariaBusy = true;
  while (outdated) {
    outdated = false;
    try {
      if (!build.error) await show();
    } catch (error) {
      showFailure(error.message);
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
    showContents();
  }
  if (!state.get('consist') && !state.get('tile')) return begin();
  const asked = String(state);
  const scene = await ask('scene', new URLSearchParams([...state, ...known(), ...nudgeQuery(), ['fit', room()]]));
  // The controls are ahead of an answer to an earlier state.
  const isCurrent = asked === String(state);
  if (isCurrent && scene.renamed) {
    announce(scene.news.join(' '));
    return change({consist: scene.renamed}, {replace: true});
  }
  if (isCurrent) showEntries(scene);
  if (scene.error) return showFailure(scene.error);
  if (isCurrent) {
    showChoices(scene);
    showState(contents, scene);
    showLooks(scene, build.id);
  }
  showDrawing(scene);
  showOffsets(scene);
  showExplanation(scene, contents.sets.length > 1);
  markShown(scene);
  showProblems(contents, scene);
}

function showContents() {
  clearNudges();
  showSettings(contents);
  showList([...contents.vehicles, ...contents.tiles], build.id);
  const title = contents.sets.map(set => set.title).join(' + ');
  byId('title').textContent = title;
  document.title = `${title} · newgrf`;
}

// begin chooses something to show, for a page that has nothing.
async function begin() {
  const start = state.size ? {} : {track: 'straight', ...Object.fromEntries(new URLSearchParams(contents.start))};
  if (start.consist || contents.vehicles.length > 0) {
    start.consist ||= await ask('reference', loadQuery({id: contents.vehicles[0].id}));
  } else if (contents.tiles.length > 0) {
    start.tile = contents.tiles[0].tile;
  } else {
    throw new Error(`There are no vehicles or tiles in the ${contents.climate} climate. The set may need another climate, a parameter or a cargo set.`);
  }
  change(start, {replace: true});
}

function showFailure(error) {
  showProblems(contents, {error});
  if (contents) showState(contents);
}

async function watch() {
  try {
    const now = await ask('build');
    if (now.id !== build.id) {
      const time = new Date().toLocaleTimeString();
      showBuild('This build cannot be loaded.', now.error, now.error ? 'Waiting for the next build' : `${'id' in build ? 'Reloaded' : 'Loaded'} at ${time}`);
      build = now;
      refresh();
    }
  } catch {
    if (build.id !== '') showBuild('The viewer has stopped.', 'Run newgrf serve again, and this page will carry on.', 'Not connected');
    build = {id: '', error: 'not connected'};
  }
  setTimeout(watch, pollInterval);
}

byId('undo').onclick = () => history.back();

changes.addEventListener('step', () => announce());
for (const type of ['step', 'change']) changes.addEventListener(type, update);
watch();
