// Every ambition or pattern that the table plays, with its meaning and an example hand.
import "./ambitions.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type AnswerOf, useAnswer } from "../../api";
import type { Description } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { rules } from "../../state/rules";
import { HandView } from "../../tiles";
import { prompt, Sheet, Waiting } from "../../ui";
import { ChineseName } from "../rules/chinese-name";

type Lesson = AnswerOf<"referee.ambitions">["lessons"][number];

function Ambition({ lesson, wanted }: { lesson: Lesson; wanted: boolean }) {
  const { name, chinese, price, means, groups, flowers } = lesson;
  const element = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (wanted) element.current?.scrollIntoView({ block: "center" });
  }, [wanted]);
  const garden = flowers.length > 0 ? [{ tiles: flowers }] : [];
  return (
    <li ref={element} aria-current={wanted}>
      <p class="spread">
        <strong>
          {name} <ChineseName name={chinese} />
        </strong>
        <span class="amount">{price}</span>
      </p>
      <p>{means}</p>
      <HandView groups={[...groups, ...garden]} size="small" />
    </li>
  );
}

/** Asks for the lessons. The screen or sheet calls this, so that it sees when it has to scroll. */
export const useAmbitions = (under = rules.value) =>
  useAnswer("referee.ambitions", { rules: under.rules });

interface ListProps {
  asked: ReturnType<typeof useAmbitions>;
  /** The id of the ambition to scroll to. */
  wanted?: string;
}

/** Lists the ambitions that are played under some rules. */
export function AmbitionList({ asked, wanted }: ListProps) {
  const { answer, error, retry } = asked;
  if (!answer) return <Waiting error={error} retry={retry} />;
  return (
    <>
      <p class="muted">
        {t("A gold tile is the winning one. A set with a green edge is exposed.")} {answer.note}
      </p>
      <ul class="ambition-lessons">
        {answer.lessons.map((lesson) => (
          <Ambition key={lesson.id} lesson={lesson} wanted={lesson.id === wanted} />
        ))}
      </ul>
    </>
  );
}

function AmbitionsSheet(props: { wanted?: string; under: Description; onClose(): void }) {
  const { wanted, under, onClose } = props;
  const asked = useAmbitions(under);
  return (
    <Sheet title={under.words.ambitions} class="ambitions-sheet" onClose={onClose}>
      <AmbitionList asked={asked} wanted={wanted} />
    </Sheet>
  );
}

/** Opens the list in a sheet, so that the screen under it keeps what was entered. */
export function showAmbitions(wanted?: string, under = rules.value): void {
  prompt((done) => <AmbitionsSheet wanted={wanted} under={under} onClose={() => done()} />);
}
