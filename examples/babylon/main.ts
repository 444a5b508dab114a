import { bindCamera, bindCharacter, bindEntities, levelFromMeshes, platformFromNode } from '@surefoot/babylon';
import { createUnits } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor } from '@surefoot/levels';
import { showPage } from './page.js';
import { camera, hero, meshes, raft } from './scene.js';

const units = createUnits({ pixelsPerMetre: 32 });
const level = levelFromMeshes(meshes, { units });
const game = createGame(gameOptionsFor(level, { tuning: units.tuningToPixels({ width: 0.6, height: 1.4 }) }));

const states = { idle: 'Idle', run: 'Run', jump: 'Jump', airborne: 'Fall', dead: 'Dead' };
const signals = { landed: { clip: 'Land', during: ['idle'], blendTime: 0.04 } };
const player = bindCharacter(hero, game, { units, animations: { states, signals } });
platformFromNode(raft, player, { oneWay: true });
bindEntities(player);
bindCamera(camera, player, { height: 11, elevation: 4 });
showPage(player);
