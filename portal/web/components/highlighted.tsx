import { type Keyphrase, splitAtKeyphrases } from 'keysift/en';

interface Props {
  text: string;
  field: 'title' | 'text';
  keyphrases: readonly Keyphrase[];
}

export function Highlighted({ text, field, keyphrases }: Props) {
  const pieces = splitAtKeyphrases(text, keyphrases, field);
  return <>{pieces.map((piece, index) => (piece.keyphrase ? <mark key={index}>{piece.text}</mark> : piece.text))}</>;
}
