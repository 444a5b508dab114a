import { gameOptionsFor } from '@surefoot/levels';
import { type Progress, solve } from '@surefoot/levels/solver';
import type { Answer, Request } from './messages.js';

const answer = (message: Answer): void => postMessage(message);

addEventListener('message', ({ data: { level, feel } }: MessageEvent<Request>) => {
  try {
    const onProgress = (progress: Progress): void => answer({ progress });
    const report = solve({ ...gameOptionsFor(level, feel), explore: true, onProgress });
    const findings = report.findings.map((finding) => (finding.reached ? { ...finding, replay: undefined } : finding));
    answer({ checked: { ...report, findings } });
  } catch (error) {
    answer({ error: error instanceof Error ? error.message : String(error) });
  }
});
