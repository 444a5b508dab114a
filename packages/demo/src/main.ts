import { startApp } from './shell/app.js';

startApp(document.getElementById('game') as HTMLElement, document.getElementById('stage') as HTMLElement);
