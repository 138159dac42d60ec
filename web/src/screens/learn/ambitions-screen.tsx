// Learn's list of ambitions or patterns.
import { AmbitionList } from "../../features/learn";
import { rules } from "../../state/rules";
import { Screen } from "../../ui";

export function AmbitionsScreen() {
  return (
    <Screen title={rules.value.words.ambitions}>
      <AmbitionList />
    </Screen>
  );
}
