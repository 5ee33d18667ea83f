/** Runs before the site's own scripts, in its frame. */
export const recorder = `<script>
  window.faults = [];
  addEventListener('error', (event) => faults.push(event.message ?? 'could not load ' + event.target.outerHTML), true);
  addEventListener('unhandledrejection', (event) => faults.push(String(event.reason)));
  addEventListener('securitypolicyviolation', (event) => faults.push('asked for ' + event.blockedURI));
  console.error = (...parts) => faults.push(parts.join(' '));
</script>`;

const next = (target, type) => new Promise((done) => target.addEventListener(type, done, { once: true }));

/** Opens each page of the top bar, and follows Next from it to the end. Gives what each showed, and its faults. */
export async function visitEveryPage(address) {
  const frame = Object.assign(document.createElement('iframe'), { src: address, width: 1280, height: 720 });
  await next(document.body.appendChild(frame), 'load');
  const site = frame.contentWindow;
  const find = (selector) => site.document.querySelector(selector);
  const drawn = () => new Promise((done) => site.requestAnimationFrame(done));
  const visits = [];

  for (const first of site.document.querySelectorAll('.masthead nav a')) {
    for (let link = first; link; link = find('[rel=next]')) {
      link.click();
      await next(site, 'hashchange');
      while (!find('main h1') && site.faults.length === 0) await drawn();
      for (let frames = 0; frames < 3; frames++) await drawn();
      const isMissing = find('.missing') !== null;
      const numbers = site.document.querySelectorAll('.facts dd, .matrix td').length;
      visits.push({ route: link.hash, isMissing, numbers, faults: site.faults.splice(0) });
    }
  }
  return visits;
}
