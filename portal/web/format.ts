const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });

/** A bare date is a day of the calendar, which no time zone may shift. */
export const formatDate = (iso: string) => dates.format(new Date(iso.length === 10 ? `${iso}T12:00` : iso));

export const formatNumber = (value: number) => value.toLocaleString('en', { maximumFractionDigits: 3 });

export const counted = (count: number, noun: string) => `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

export const capitalized = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
