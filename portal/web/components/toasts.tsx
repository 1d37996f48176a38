import { useEffect, useState } from 'preact/hooks';

interface Toast {
  message: string;
  tone: 'good' | 'bad';
}

let show: (toast: Toast) => void = () => {};

export function toast(message: string, tone: Toast['tone'] = 'good'): void {
  show({ message, tone });
}

export function Toasts() {
  const [current, setCurrent] = useState<Toast | undefined>(undefined);
  show = setCurrent;
  useEffect(() => {
    const timer = setTimeout(() => setCurrent(undefined), current?.tone === 'bad' ? 10_000 : 5000);
    return () => clearTimeout(timer);
  }, [current]);
  return (
    <div class="toasts" role="status">
      {current && <p class={current.tone}>{current.message}</p>}
    </div>
  );
}
