// Every ambition or pattern that the table plays, with its meaning and an example hand.
import "./ambitions.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type AnswerOf, useAnswer } from "../../api";
import type { Description } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { rules } from "../../state/rules";
import { HandView } from "../../tiles";
import { prompt, Sheet, Waiting } from "../../ui";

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
          {name} <span lang="zh-Hant">{chinese}</span>
        </strong>
        <span class="amount">{price}</span>
      </p>
      <p>{means}</p>
      <HandView groups={[...groups, ...garden]} size="small" />
    </li>
  );
}

interface ListProps {
  /** The id of the ambition to scroll to. */
  wanted?: string;
  /** By default, the rules in force. */
  under?: Description;
}

/** Lists the ambitions that are played under some rules. */
export function AmbitionList({ wanted, under = rules.value }: ListProps) {
  const { answer, error, retry } = useAnswer("referee.ambitions", { rules: under.rules });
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

/** Opens the list in a sheet, so that the screen under it keeps what was entered. */
export function showAmbitions(wanted?: string, under = rules.value): void {
  prompt((done) => (
    <Sheet title={under.words.ambitions} class="ambitions-sheet" onClose={() => done()}>
      <AmbitionList wanted={wanted} under={under} />
    </Sheet>
  ));
}
