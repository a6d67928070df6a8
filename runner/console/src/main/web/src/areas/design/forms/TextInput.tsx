import { useId } from "react";
import { TextField } from "../../../ui";
import { useTyping } from "./slot";

export interface Labelled {
  label: string;
  unlabelled?: boolean;
  hint?: string;
  error?: string;
}

interface TextInputProps extends Labelled {
  value: string;
  onCommit: (value: string) => unknown;
  /** Waits for Enter, or for the field to be left. */
  whole?: boolean;
  placeholder?: string;
  suggestions?: string[];
}

export function TextInput({ value, onCommit, whole, suggestions = [], ...rest }: TextInputProps) {
  const typing = useTyping(value, onCommit, !whole);
  const id = useId();
  return (
    <>
      <TextField
        {...rest}
        {...typing}
        autoComplete="off"
        list={suggestions.length ? id : undefined}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          // The focus may move to an editor, which must not get the line break.
          event.preventDefault();
          typing.onBlur();
        }}
      />
      <datalist id={id}>
        {[...new Set(suggestions)].map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </>
  );
}
