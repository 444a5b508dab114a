import { writeFileSync } from 'node:fs';
import { yards } from '../packages/demo/src/moves/yards.js';
for (const [k, y] of Object.entries(yards)) writeFileSync(`/tmp/moves-py/y-${k}.txt`, y.level);
writeFileSync(
  '/tmp/moves-py/y-ten.txt',
  `abilities: wallJump doubleJump ladder shoot ledgeGrab crouch swim wallClimb glide\n[legend]\nD = entity powerup ability=dash\n[map]\n##############\n......##......\n......##......\n.P.D..--..o.G.\n####~~##~~####\n####~~~~~~####\n##############`,
);
