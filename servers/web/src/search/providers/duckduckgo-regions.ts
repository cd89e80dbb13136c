/** DuckDuckGo filters by region, in codes of its own. A bare language gets its largest region. */
const REGIONS = new Map(
  `en=us-en en-gb=uk-en en-au=au-en en-ca=ca-en en-ie=ie-en en-in=in-en en-nz=nz-en
   de=de-de de-at=at-de de-ch=ch-de fr=fr-fr fr-be=be-fr fr-ca=ca-fr fr-ch=ch-fr
   es=es-es es-ar=ar-es es-cl=cl-es es-co=co-es es-mx=mx-es pt=br-pt pt-pt=pt-pt
   nl=nl-nl nl-be=be-nl zh=cn-zh zh-tw=tw-tzh zh-hant=tw-tzh zh-hk=hk-tzh ja=jp-jp ko=kr-kr
   bg=bg-bg cs=cz-cs da=dk-da el=gr-el et=ee-et fi=fi-fi hr=hr-hr hu=hu-hu it=it-it lt=lt-lt
   lv=lv-lv nb=no-no no=no-no pl=pl-pl ro=ro-ro ru=ru-ru sk=sk-sk sv=se-sv tr=tr-tr uk=ua-uk`
    .split(/\s+/)
    .map((pair) => [pair.replace(/=.*/, ""), pair.replace(/.*=/, "")]),
);

export function regionOf(language: string): string | undefined {
  return REGIONS.get(language) ?? REGIONS.get(language.replace(/-.*/, ""));
}
