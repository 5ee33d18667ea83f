// Firefox, for the browser tests. Playwright sends commands that Firefox ESR lacks, so a page reports back instead.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { bundle, serve } from './chromium.js';

const preferences = {
  // Gives pages `dump`, which writes to standard output.
  'browser.dom.window.dump.enabled': true,
  'dom.max_script_run_time': 0,
  // With no proxy and no look-up of names, only a numeric address can be reached.
  'network.proxy.type': 0,
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  // These spare it the tries.
  'app.normandy.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.update.enabled': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

const marker = 'outcome: ';

const runner = `<!doctype html><link rel="icon" href="data:,"><body><script type="module">
  const report = (outcome) => dump('\\n${marker}' + JSON.stringify(outcome) + '\\n');
  try {
    const { name, args } = await (await fetch('/call.json')).json();
    report({ result: await (await import('/module.js'))[name](...args) });
  } catch (error) {
    report({ failure: error + '\\n' + error?.stack });
  }
</script>`;

/**
 * Calls the export `name` of the module `file` in the browser named by FIREFOX, or the `firefox` on the path, and gives
 * its result. That and `args` travel as JSON. `files` and `headers` are as for `serve`.
 */
export async function runInFirefox(file, name, { args = [], files = {}, headers = {}, timeout = 110_000 } = {}) {
  const own = { '/index.html': runner, '/module.js': await bundle(file), '/call.json': JSON.stringify({ name, args }) };
  const server = await serve({ ...files, ...own }, headers);
  const profile = await mkdtemp(path.join(tmpdir(), 'trihedron-firefox-'));
  try {
    const lines = Object.entries(preferences).map(([key, value]) => `user_pref("${key}", ${JSON.stringify(value)});`);
    await writeFile(path.join(profile, 'user.js'), lines.join('\n'));
    const { result, failure } = await outcomeOf(server.url, profile, timeout);
    if (failure) throw new Error(`In Firefox: ${failure}`);
    return result;
  } finally {
    server.close();
    await rm(profile, { recursive: true, maxRetries: 5 });
  }
}

async function outcomeOf(url, profile, timeout) {
  // A release build ignores `services.settings.server` without this.
  const env = { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' };
  const flags = ['--headless', '--no-remote', '--profile', profile, url];
  const browser = spawn(process.env.FIREFOX ?? 'firefox', flags, { env, timeout, stdio: ['ignore', 'pipe', 'ignore'] });
  await once(browser, 'spawn').catch((cause) => {
    throw new Error('Firefox did not start. Install it, or name it in FIREFOX.', { cause });
  });
  const exited = once(browser, 'exit');
  try {
    for await (const line of createInterface({ input: browser.stdout })) {
      if (line.startsWith(marker)) return JSON.parse(line.slice(marker.length));
    }
    throw new Error(`Firefox crashed, or gave no result in ${timeout / 1000} seconds.`);
  } finally {
    browser.kill();
    await exited;
  }
}
