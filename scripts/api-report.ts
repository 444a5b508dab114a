/** Checks the reports in api/ against the built packages' public surface. With --write, it rewrites them. */
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { type Entry, entries, root } from './manifests.js';

const write = process.argv.includes('--write');
const scratch = mkdtempSync(join(tmpdir(), 'surefoot-api-'));
const none = { logLevel: ExtractorLogLevel.None };

function report(entry: Entry): boolean {
  const folder = join(root, 'packages', entry.package);
  const types = join(folder, 'dist', entry.types);
  const compilerOptions = { module: 'NodeNext', target: 'ES2022', strict: true, skipLibCheck: true, types: [] };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: entry.name.replaceAll('/', '-'),
        reportFolder: join(root, 'api'),
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
      messages: {
        tsdocMessageReporting: { default: none },
        extractorMessageReporting: { default: none },
        compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } },
      },
    },
  });
  const { apiReportChanged, errorCount } = Extractor.invoke(config, {
    localBuild: write,
    messageCallback: (message) => {
      message.handled = message.category === 'console';
    },
  });
  if (apiReportChanged)
    console.log(`@surefoot/${entry.name}: the public surface ${write ? 'was updated' : 'has changed'}.`);
  return errorCount === 0 && (write || !apiReportChanged);
}

mkdirSync(join(root, 'api'), { recursive: true });
const passed = entries().map(report).every(Boolean);
rmSync(scratch, { recursive: true });
console.log(
  passed ? 'The API reports are up to date.' : 'If the change is meant, run `npm run api -- --write` and commit api/.',
);
process.exitCode = passed ? 0 : 1;
