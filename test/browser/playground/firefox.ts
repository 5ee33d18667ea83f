import path from 'node:path';
import { expect, test } from 'vitest';
import { runInFirefox } from '../../../scripts/firefox.js';
import { recorder } from './firefox-page.js';
import { parts } from './lessons.js';
import { siteFiles } from './site.js';

export function firefoxTests() {
  test('every page opens without an error', async () => {
    const built = await siteFiles();
    const files = { ...built, '/site/index.html': built['/site/index.html'].replace('<head>', `<head>${recorder}`) };
    const module = path.join(import.meta.dirname, 'firefox-page.js');
    const visits = await runInFirefox(module, 'visitEveryPage', { args: ['/site/'], files });

    expect(visits.filter(({ isMissing, faults }) => isMissing || faults.length > 0)).toEqual([]);
    expect(visits.map(({ route }) => route)).toEqual(expect.arrayContaining(['#/', '#/crowd']));
    const lessons = visits.filter(({ route, numbers }) => route.startsWith('#/lessons') && numbers > 0);
    expect(lessons).toHaveLength(Object.keys(parts).length);
  });
}
