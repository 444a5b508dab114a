import { Bitmap, type Inks, ink } from '../bitmap.js';

const inks: Inks = {
  w: 0xfff8ea,
  s: 0xdcc5bd,
  h: 0xf5c062,
  H: 0xc47f3c,
  k: ink,
  p: 0xff9f9c,
  n: 0xc2606e,
  r: 0xf0433f,
  R: 0xb02543,
  b: 0x3f7fdc,
  B: 0x2f53a8,
  f: 0x6b4250,
};

// biome-ignore format: a drawing
const head = [
  '.hhH..hhH...',
  '...hH...hH..',
  '...wwwwwww..',
  '..wwwwwwwww.',
  'wwswwwwwwww.',
  'ppswwwwwwwww',
  '.sswwpwwwwwn',
  '..sswwwwwww.',
];

// biome-ignore format: drawings
const faces = {
  open: ['.....', '.k..k', '.k..k'],
  shut: ['.....', '.....', 'kk..k'],
  up: ['.k..k', '.k..k'],
  gasp: ['.....', '.k..k', '.k..k', '.....', '...n.'],
  keen: ['.....', 'kk..k', '.k..k'],
  hurt: ['k...k', '.k.k.', 'k...k', '.....', '..nn.'],
};

// biome-ignore format: drawings
const tails = {
  hang: ['......', '......', '....rR', '....rR', '....R.'],
  sway: ['......', '......', '....rR', '...rR.', '...R..'],
  high: ['......', '.rr...', '..Rrrr', '....RR'],
  low: ['......', '......', '...rrr', '.rrRR.', '..R...'],
  flat: ['......', '......', 'rrrrrr', '..RRRR'],
  lifted: ['..r...', '..rr..', '...Rrr', '.....R'],
};

// biome-ignore format: drawings
const bodies = {
  stand: ['..Bbbbbb..', '..Bwbbbbs.', '..BBBBBB..', '...w..s...', '...ff.ff..'],
  reach: ['..Bbbbbbs.', '.wBbbbbb..', '..BBBBBwf.', '.fs.....f.', '.f........'],
  land: ['..Bbbbbb..', '..wbbbbbs.', '..BBBBBB..', '.fs...w...', '......ff..'],
  pass: ['..Bbbbbb..', '..Bbwbbb..', '..BBBBBB..', '....wsf...', '....ff....'],
  push: ['..Bbbbbb..', '.sBbbbww..', '..BBBBBsf.', '..fw....f.', '..f.......'],
  leap: ['..Bbbbbbww', '.wBbbbbb..', '..BBBBBwf.', '...s...ff.', '..ff......'],
  drop: ['wwBbbbbbww', '..Bbbbbb..', '..BBBBBB..', '..w....s..', '.ff....ff.'],
  brace: ['..Bbbbbb..', 'wwBbbbbb..', '..BBBBBB..', 'fws..w....', 'f...ff....'],
  dart: ['.wwbbbbb..', '.BBbbbbb..', 'fwBBBBB...', 'f.fs......', '..f.......'],
  dangle: ['..Bbbbbb..', '..Bwbbbb..', '..BBBBBB..', '...w..s...', '...f..f...'],
  swing: ['..Bbbbbb..', '..Bwbbbb..', '..BBBBBB..', '..w...s...', '..f..f....'],
  clamber: ['..Bbbbbb..', '..Bbbbbwwf', '..BBBBBB.f', '....w.....', '....ff....'],
  scramble: ['..Bbbbbb..', '..Bbbbbbsf', '..BBBBBB.f', '.....www.f', '........ff'],
};

/** Lying flat, behind the head. */
// biome-ignore format: drawings
const flat = {
  rest: ['..Bbbbb', '.BBbbbb', '.BBBBBB', 'ffw.ffw'],
  creep: ['..Bbbbb', '.BBbbbb', 'wBBBBBB', 'f..ffw.'],
  slide: ['.......', 'f.Bbbbb', 'fwBbbbb', '.sBBBBB'],
  kick: ['f.Bbbbb', 'fwBbbbb', '..BBBBB', '.fs....'],
  paddle: ['..Bbbbb', '.sBbbbb', 'fwBBBBB', 'f...wf.'],
};

/** The scarf, held out as a sail. */
// biome-ignore format: drawings
const sails = [
  ['....rrrrrrrr....', '..rrrwwrrwwrrr..', '.rrRRRRRRRRRRrr.', '.RR..........RR.', '.w............w.', '.w............w.', '..w..........w..'],
  ['.....rrrrrr.....', '..rrrwwrrwwrrr..', 'rrrRRRRRRRRRRrrr', '.R............R.', '.w............w.', '.w............w.', '..w..........w..'],
];

// biome-ignore format: a drawing
const back = [
  '..hH....Hh..',
  '...hH..Hh...',
  '...wwwwww...',
  '..wwwwwwww..',
  'wwwwwwwwwwww',
  'sswwwwwwwwss',
  '..wwwwwwww..',
  '..sswwwwss..',
  '..RrrrrrrR..',
  '...BbRrbB...',
  '...BbbRbB...',
  '...BBwwBB...',
];

/** A frame has the middle of the feet at its bottom middle. */
const frameSize = 20;

function figure(
  body: keyof typeof bodies,
  face: keyof typeof faces,
  tail: keyof typeof tails,
  bob = 0,
  lean = 0,
): Bitmap {
  const neck = 14 + bob;
  return new Bitmap(frameSize, frameSize)
    .text(tails[tail], inks, lean, neck - 2)
    .text(bodies[body], inks, 5, 15 + Math.min(bob, 0))
    .text(['RRrrrrrr'], inks, 6 + lean, neck)
    .text(head, inks, 4 + lean, neck - 8)
    .text(faces[face], inks, 9 + lean, neck - 5)
    .text(['w'], inks, 13 + lean, neck);
}

const pose = (...parts: Parameters<typeof figure>): Bitmap => figure(...parts).outlined();

/** With a foreleg up against the wall, whose hoof is in row `reach`. */
function reaching(
  body: keyof typeof bodies,
  face: keyof typeof faces,
  tail: keyof typeof tails,
  reach: number,
): Bitmap {
  return figure(body, face, tail, 0, -2)
    .text(['.fff', '.ff.', ...Array<string>(Math.max(0, 10 - reach)).fill('.ws.')], inks, 12, reach)
    .text(['.bb', 'bbB', 'bB'], inks, 12, 12)
    .outlined();
}

/** No taller than 8 px when `lift` is 0, so that it fits where the crouched body does. */
function lying(body: keyof typeof flat, face: keyof typeof faces, tail: keyof typeof tails, lift = 0, bob = 0): Bitmap {
  return new Bitmap(frameSize, frameSize)
    .text(flat[body], inks, 1, 16 - lift)
    .text(tails[tail], inks, 1, 12 - lift + bob)
    .text(head, inks, 6, 12 - lift * 2 + bob)
    .text(faces[face], inks, 11, 15 - lift * 2 + bob)
    .text(['Rr', 'Rr', 'RR'], inks, 6, 17 - lift * 1.5)
    .text(lift ? [body === 'kick' ? 'bbbbwwf' : 'bbbb', body === 'kick' ? 'BBB' : 'BBBwf'] : [], inks, 8, 12)
    .outlined();
}

function gliding(frame: 0 | 1): Bitmap {
  return figure(frame ? 'swing' : 'dangle', 'open', 'hang')
    .text(sails[frame] as string[], inks, 2, 1)
    .outlined();
}

function climbing(side: 0 | 1): Bitmap {
  const [left, right] = side ? [0, 1] : [1, 0];
  return new Bitmap(frameSize, frameSize)
    .text(['f', 'w', 'w'], inks, 5, 12 + left * 2)
    .text(['f', 'w', 'w'], inks, 14, 12 + right * 2)
    .text(['ww', 'ff'], inks, 7, 17 + right)
    .text(['ww', 'ff'], inks, 11, 17 + left)
    .text(back, inks, 4, 6)
    .outlined();
}

/** The mountain goat, facing right: the frames of each state, and of a few moments within them. */
export const hero = {
  idle: [pose('stand', 'open', 'hang'), pose('stand', 'open', 'sway', 1)],
  blink: [pose('stand', 'shut', 'hang'), pose('stand', 'shut', 'sway', 1)],
  run: [
    pose('reach', 'open', 'low', -1, 1),
    pose('land', 'open', 'high', 0, 1),
    pose('pass', 'open', 'flat', 0, 1),
    pose('push', 'open', 'low', -1, 1),
    pose('land', 'open', 'high', 0, 1),
    pose('pass', 'open', 'flat', 0, 1),
  ],
  skid: [pose('drop', 'gasp', 'hang', 0, -1)],
  jump: [pose('leap', 'up', 'sway'), pose('leap', 'up', 'low')],
  fall: [pose('drop', 'gasp', 'lifted'), pose('drop', 'gasp', 'high')],
  dead: [pose('drop', 'hurt', 'lifted')],
  wallSlide: [pose('brace', 'keen', 'lifted'), pose('brace', 'keen', 'high')],
  dash: [pose('dart', 'keen', 'flat', 0, 2)],
  climb: [climbing(0), climbing(1)],
  hang: [reaching('dangle', 'up', 'hang', 5), reaching('swing', 'up', 'sway', 5)],
  mantle: [
    reaching('scramble', 'keen', 'hang', 9),
    pose('clamber', 'keen', 'low', 1, 2),
    pose('push', 'open', 'low', 1, 2),
  ],
  wallClimb: [reaching('clamber', 'up', 'hang', 7), reaching('scramble', 'up', 'sway', 10)],
  weary: [reaching('clamber', 'gasp', 'hang', 7), reaching('scramble', 'gasp', 'sway', 10)],
  crouch: [lying('rest', 'open', 'low')],
  crawl: [lying('creep', 'open', 'low'), lying('rest', 'open', 'flat')],
  slide: [lying('slide', 'keen', 'flat'), lying('slide', 'keen', 'high')],
  swim: [lying('kick', 'open', 'flat', 4), lying('paddle', 'open', 'high', 4)],
  glide: [gliding(0), gliding(1)],
};
