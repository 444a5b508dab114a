import { expect, test } from 'vitest';
import { useDemo } from './harness/index.js';

const open = useDemo();

test('real keys reach the game past a clicked checkbox, a bound Ctrl and a second Shift', async () => {
  const { page } = await open('?level=1-1');
  const { keyboard } = page;
  const read = () => page.evaluate(() => window.surefoot.controls.read());
  await page.evaluate(() => {
    const label = document.body.appendChild(document.createElement('label'));
    label.append(Object.assign(document.createElement('input'), { type: 'checkbox' }), 'Cheats');
    Object.assign(label.style, { position: 'fixed', top: '50%', zIndex: '1000' });
    window.surefoot.controls.rebind('shoot', { keys: ['ControlLeft'] });
  });

  await page.getByText('Cheats').click();
  await keyboard.press('Space');
  expect([(await read()).jump, await page.getByLabel('Cheats').isChecked()]).toEqual([true, true]);

  for (const key of ['ControlLeft', 'ArrowRight', 'KeyV']) await keyboard.down(key);
  expect(await read()).toMatchObject({ shoot: true, moveX: 1, grab: true });
  for (const key of ['ControlLeft', 'ArrowRight', 'KeyV']) await keyboard.up(key);

  await keyboard.down('ShiftLeft');
  await keyboard.down('ShiftRight');
  expect(await read()).toMatchObject({ run: true, shoot: false, moveX: 0 });
  // As on Windows, one keyup comes for both.
  await keyboard.up('ShiftRight');
  expect((await read()).run).toBe(false);
});
