// Settings: all that is not about tonight's play. At a table, the rules are that table's.
import { LanguageRow } from "../../features/language/language-button";
import { t } from "../../lib/i18n";
import { platform } from "../../lib/platform";
import { finish, go, goHome } from "../../lib/router";
import { chooseMe } from "../../state/player";
import { rulesIfKnown } from "../../state/rules";
import { table } from "../../state/table";
import { Row, Screen } from "../../ui";

function askWhoAgain(): void {
  chooseMe(undefined);
  finish();
}

function TableRows() {
  return (
    <>
      <Row icon="people" title={t("Whose phone is this?")} onClick={askWhoAgain} />
      {platform.TableMenu && <platform.TableMenu />}
      <Row icon="home" title={t("Home")} onClick={() => goHome()} />
    </>
  );
}

function HomeRows() {
  return (
    <>
      <Row icon="dice" title={t("Dice")} onClick={() => go("dice")} />
      <Row icon="file" title={t("Open a file")} onClick={() => go("open")} />
      {platform.HomeMenu && <platform.HomeMenu />}
    </>
  );
}

export function Settings() {
  return (
    <Screen title={t("Settings")}>
      <div>
        <LanguageRow />
        {!table.value?.ended && (
          <Row
            icon="rules"
            title={t("House rules")}
            detail={rulesIfKnown.value?.name}
            onClick={() => go("house")}
          />
        )}
        <Row icon="book" title={t("Rule sheet")} onClick={() => go("sheet")} />
        <Row icon="help" title={t("Learn")} onClick={() => go("learn")} />
        <Row icon="tile" title={t("Teach it your tiles")} onClick={() => go("teach")} />
        {table.value ? <TableRows /> : <HomeRows />}
      </div>
    </Screen>
  );
}
