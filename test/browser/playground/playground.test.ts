// One file, so that the site is built once and one Chromium serves every page.
import { describe } from 'vitest';
import { crowdTests } from './crowd.js';
import { exchangeTests } from './exchange.js';
import { firefoxTests } from './firefox.js';
import { keepingTests } from './keeping.js';
import { lessonTests } from './lessons.js';
import { shellTests } from './shell.js';
import { useSite } from './site.js';
import { workbenchTests } from './workbench.js';

useSite();
describe('the workbench', workbenchTests);
describe('links, text and files', exchangeTests);
describe('work is never lost', keepingTests);
describe('the lessons', lessonTests);
describe('the crowd', crowdTests);
describe('every page', shellTests);
describe('in Firefox', firefoxTests);
