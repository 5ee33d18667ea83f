import { type Child, element } from './dom.js';
import { onDrag } from './drag.js';
import { formatNumber } from './format.js';
import { type IconName, icon } from './icons.js';

/** A control and its value. Setting the value shows it, and does not call the control's listener. */
export interface Control<Value> {
  readonly element: HTMLElement;
  value: Value;
}

function control<Value>(root: HTMLElement, get: () => Value, set: (value: Value) => void): Control<Value> {
  return {
    element: root,
    get value() {
      return get();
    },
    set value(value) {
      set(value);
    },
  };
}

export function button(label: Child | Child[], onPress: () => void, className = ''): HTMLButtonElement {
  const made = element('button', { type: 'button', class: `button ${className}` }, ...[label].flat());
  made.addEventListener('click', () => made.ariaDisabled === 'true' || onPress());
  return made;
}

/** Unlike `disabled`, this leaves the keyboard's focus on a button that its own press has used up. */
export function setEnabled(target: HTMLButtonElement, enabled: boolean): void {
  target.ariaDisabled = String(!enabled);
}

export function iconButton(name: IconName, label: string, onPress: () => void): HTMLButtonElement {
  const made = button(icon(name), onPress, 'icon-button');
  made.title = made.ariaLabel = label;
  return made;
}

export interface SliderOptions {
  readonly label: string;
  readonly min: number;
  readonly max: number;
  readonly value: number;
  readonly step?: number;
  readonly unit?: string;
  /** Words for the value, in place of the number and its unit. */
  readonly format?: (value: number) => string;
}

export function slider(options: SliderOptions, onInput: (value: number) => void): Control<number> {
  const { label, min, max, step = 0.01, unit = '', format = (value) => formatNumber(value) + unit } = options;
  const input = element('input', { type: 'range', min, max, step, 'aria-label': label });
  const shown = element('span', { class: 'slider-value', 'aria-hidden': 'true' });
  let current = options.value;
  const set = (value: number): void => {
    input.valueAsNumber = current = value;
    shown.textContent = input.ariaValueText = format(input.valueAsNumber);
    input.style.setProperty('--filled', String((input.valueAsNumber - min) / (max - min)));
  };
  const take = (value: number): void => {
    set(value);
    onInput(value);
  };
  set(current);

  // A browser moves the thumb to a finger as it lands. That waits here, until the finger is known not to be scrolling.
  let touch: { asked?: number } | null = null;
  const confirm = (): void => {
    if (touch?.asked !== undefined) take(touch.asked);
    touch = null;
  };
  onDrag(input, ({ pointerType }) => {
    touch = pointerType === 'mouse' ? null : {};
    return touch && { sideways: true, move: confirm, tap: confirm };
  });
  input.addEventListener('lostpointercapture', () => {
    touch = null;
  });
  input.addEventListener('input', () => {
    if (!touch) return take(input.valueAsNumber);
    touch.asked = input.valueAsNumber;
    set(current);
  });
  const root = element('label', { class: 'slider' }, element('span', { class: 'label' }, label), shown, input);
  return control(root, () => input.valueAsNumber, set);
}

export interface ChoiceOptions<Value extends string> {
  readonly label: string;
  /** The words for each value. */
  readonly options: Readonly<Record<Value, string>>;
  readonly value: NoInfer<Value>;
}

let groups = 0;

/** A few choices side by side, as radio buttons. */
export function segments<Value extends string>(
  { label, options, value }: ChoiceOptions<Value>,
  onChange: (value: Value) => void,
): Control<Value> {
  const name = `segments-${groups++}`;
  const values = Object.keys(options) as Value[];
  const inputs = values.map((each) => element('input', { type: 'radio', name, checked: each === value }));
  const get = (): Value => values[inputs.findIndex((input) => input.checked)];
  const root = element(
    'fieldset',
    { class: 'segments' },
    element('legend', { class: 'label' }, label),
    element('div', {}, ...inputs.map((input, index) => element('label', {}, input, options[values[index]]))),
  );
  root.addEventListener('change', () => onChange(get()));
  return control(root, get, (chosen) => {
    inputs[values.indexOf(chosen)].checked = true;
  });
}

/** Many choices, in a menu. */
export function menu<Value extends string>(
  { label, options, value }: ChoiceOptions<Value>,
  onChange: (value: Value) => void,
): Control<Value> {
  const entries = Object.entries<string>(options).map(([each, words]) => element('option', { value: each }, words));
  const select = element('select', { 'aria-label': label }, ...entries);
  const set = (chosen: Value): void => {
    select.value = chosen;
  };
  set(value);
  select.addEventListener('change', () => onChange(select.value as Value));
  const root = element('label', { class: 'menu' }, element('span', { class: 'label' }, label), select);
  return control(root, () => select.value as Value, set);
}

export function checkbox(label: string, value: boolean, onChange: (value: boolean) => void): Control<boolean> {
  const input = element('input', { type: 'checkbox', checked: value });
  input.addEventListener('change', () => onChange(input.checked));
  return control(
    element('label', { class: 'checkbox' }, input, label),
    () => input.checked,
    (checked) => {
      input.checked = checked;
    },
  );
}
