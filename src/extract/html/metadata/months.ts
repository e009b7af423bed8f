/** Whole and short, in lower case without accents, in the main languages of Europe. Croatian is left out: its `listopad` is October. */
const MONTH_NAMES = [
  `january jan januar janner janvier janv enero ene gennaio gen janeiro januari stycznia sty styczen
  января янв январь січня січень ledna leden januara tammikuuta tammikuu ιανουαριου ιαν ocak oca
  ianuarie`,
  `february feb februar fevrier fevr febrero febbraio fevereiro fev februari lutego lut luty февраля
  февр февраль лютого лютии unora unor februara helmikuuta helmikuu φεβρουαριου φεβ subat sub
  februarie`,
  `mrz maerz march mar marz mars marzo marco maart mrt marca marzec марта мар март березня березень
  brezna brezen marec marts maaliskuuta maaliskuu μαρτιου μαρ mart martie marcius maret`,
  `april apr avril avr abril abr aprile kwietnia kwi kwiecien апреля апр апрель квітня квітень dubna
  duben aprila huhtikuuta huhtikuu απριλιου απρ nisan nis aprilie aprilis`,
  `may mai mayo maggio mag maio mei maja maj мая маи травня травень kvetna kveten toukokuuta toukokuu
  μαιου μαι mayıs majus`,
  `june jun juni juin junio giugno giu junho czerwca cze czerwiec июня июн июнь червня червень cervna
  cerven juna kesakuuta kesakuu ιουνιου ιουν haziran haz iunie junius`,
  `july jul juli juillet juil julio luglio lug julho lipca lip lipiec июля июл июль липня липень
  cervence cervenec jula heinakuuta heinakuu ιουλιου ιουλ temmuz tem iulie julius`,
  `august aug aout agosto ago augustus sierpnia sie sierpien августа авг август серпня серпень srpna
  srpen augusta augusti elokuuta elokuu αυγουστου αυγ agustos agu augusztus agustus`,
  `sept september sep septembre septiembre settembre set setembro wrzesnia wrz wrzesien сентября сент
  сентябрь вересня вересень zari septembra syyskuuta syyskuu σεπτεμβριου σεπ eylul eyl septembrie
  szeptember`,
  `october oct oktober okt octobre octubre ottobre ott outubro out pazdziernika paz pazdziernik октября
  окт октябрь жовтня жовтень rijna rijen oktobra lokakuuta lokakuu οκτωβριου οκτ ekim eki octombrie`,
  `november nov novembre noviembre novembro listopada lis listopad ноября нояб ноябрь листопада
  листопад listopadu novembra marraskuuta marraskuu νοεμβριου νοε kasım kas noiembrie`,
  `december dec dezember dez decembre diciembre dic dicembre dezembro grudnia gru grudzien декабря дек
  декабрь грудня грудень prosince prosinec decembra desember des joulukuuta joulukuu δεκεμβριου δεκ
  aralık ara decembrie`,
];
const MONTHS = new Map(
  MONTH_NAMES.flatMap((names, at) => names.split(/\s+/).map((name) => [name, at + 1] as const)),
);

/** 1 to 12. The runtime knows these names too, but takes a third of a second to load them. */
export function monthNamed(name: string): number | undefined {
  return MONTHS.get(
    name
      .normalize("NFD")
      .replace(/[\u0300-\u036F]/g, "")
      .toLowerCase(),
  );
}
