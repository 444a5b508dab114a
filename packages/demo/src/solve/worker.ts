import { type Progress, solve } from '@surefoot/levels/solver';
import { setupOf } from '../play/setup.js';
import type { Answer, Request } from './messages.js';

const answer = (message: Answer): void => postMessage(message);

addEventListener('message', ({ data: { level, feel, graph } }: MessageEvent<Request>) => {
  try {
    const onProgress = (progress: Progress): void => answer({ progress });
    const journey = !graph && feel.rooms !== undefined;
    const report = solve({ ...setupOf(level, feel), explore: true, graph, traps: graph, journey, onProgress });
    const findings = report.findings.map((finding) => (finding.reached ? { ...finding, replay: undefined } : finding));
    const traps = report.traps?.map((trap) => ({ ...trap, replay: undefined }));
    answer({ checked: { ...report, findings, traps } });
  } catch (error) {
    answer({ error: error instanceof Error ? error.message : String(error) });
  }
});
