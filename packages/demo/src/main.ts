import { shippedLevel, shippedNumbers } from '@surefoot/levels/shipped';
import { autopilot } from './play/autopilot.js';
import { startSession } from './play/start.js';

const asked = new URLSearchParams(location.search).get('level');
const number = shippedNumbers.find((it) => it === asked);
const session = startSession(document.getElementById('stage') as HTMLElement, shippedLevel(number ?? '1-1'));

if (session && !number) {
  session.drive(autopilot());
  session.hud.say('Press any key to take over', 5);
}
