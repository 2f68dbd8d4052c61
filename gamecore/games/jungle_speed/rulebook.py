"""Every rule of Jungle Speed in a sentence or two, with a picture."""

from markupsafe import Markup

from gamecore.drawing.entry import Entry, Figure
from gamecore.games.jungle_speed.table import art, picture
from gamecore.text import _


def synonyms() -> str:
    return _(
        "giành giật chụp chộp cướp vồ tóm bắt giựt cầm, totem cây gỗ cột trụ gậy, trộn xào xáo, "
        "chia phát, hướng chỉ chĩa quay, hình hiệu, xấp chồng cọc đống, lật mở"
    )


def entries() -> list[Entry]:
    back, totem = art("card_back"), art("totem")
    gap = Markup('<span class="gc-js-card gc-empty"></span>')
    return [
        Entry(
            "J1",
            _("Người chơi và bộ bài"),
            _("Có 2–8 người chơi, dùng chung 80 lá bài và một cây Totem."),
            (
                Figure(_("72 lá hình"), picture(["1-red"])),
                Figure(_("3 lá"), picture(["outward"])),
                Figure(_("3 lá"), picture(["inward"])),
                Figure(_("2 lá"), picture(["colours"])),
            ),
            words=_(
                "mấy người chơi, bao nhiêu người, bộ bài bao nhiêu lá, lá đặc biệt, tối đa mấy "
                "người, ít nhất mấy người, trong hộp có gì, có mấy hình"
            ),
            ruling=_(
                "Bộ bài có 18 hình, mỗi hình 4 màu, cùng 3 lá mũi tên hướng ra, 3 lá mũi tên "
                "hướng vào và 2 lá mũi tên bốn màu."
            ),
        ),
        Entry(
            "J2",
            _("Chia bài"),
            _(
                "Dựng cây Totem ở giữa, trộn bài rồi chia úp cho đều; không ai được xem bài. "
                "Các lá dư được đặt ngửa dưới cây Totem."
            ),
            (
                Figure(_("Chia đều, úp xuống"), back * 3),
                Figure(_("Lá dư nằm dưới cây Totem"), totem + picture(["9-green"])),
            ),
            words=_(
                "bài dư, bài thừa, chia thừa, chia không đều, xem bài trước, xào bài, chuẩn bị, "
                "bày bàn, mỗi người mấy lá, chia mấy lá, xem bài của mình, đặt totem ở đâu, bắt "
                "đầu, bài lẻ"
            ),
            ruling=_("Bài dưới cây Totem không được đem so với lá nào."),
        ),
        Entry(
            "J3",
            _("Lần lượt lật bài"),
            _(
                "Từng người lật 1 lá, đặt đè lên xấp bài ngửa của mình. Chỉ lá trên cùng mới "
                "được tính."
            ),
            (Figure(_("Xấp bài úp"), back), Figure(_("Xấp bài ngửa"), picture(["5-blue"]))),
            words=_(
                "đến lượt ai, ai lật tiếp, thứ tự, lá bị che, lá bị đè, lá bên dưới, chiều nào, "
                "ai lật trước, lật mấy lá, lá cũ, lật sai lượt"
            ),
            ruling=_(
                "Lật theo chiều kim đồng hồ. Ai hết bài úp thì được bỏ qua, nhưng lá ngửa trên "
                "cùng của họ vẫn tính."
            ),
        ),
        Entry(
            "J4",
            _("Cách lật bài"),
            _(
                "Chỉ dùng một tay, và lật lá bài hướng ra ngoài để bạn không thấy nó trước mọi "
                "người."
            ),
            (
                Figure(_("Đúng: hướng ra ngoài"), picture(["flip-away"])),
                Figure(_("Sai: hướng vào mình"), picture(["flip-towards"])),
            ),
            words=_(
                "2 tay, dùng 2 tay, lật vào trong, lật về phía mình, nhìn trước, nhìn trộm, ăn "
                "gian, lật thế nào, tay trái tay phải, lật chậm"
            ),
        ),
        Entry(
            "J5",
            _("Giống hệt thì đấu tay đôi"),
            _(
                "Hai lá trên cùng có hình giống hệt nhau, màu gì cũng được, thì hai người đó "
                "thi giành cây Totem. Hình chỉ gần giống thì không tính."
            ),
            (
                Figure(_("Giống hệt: giành!"), picture(["1-red", "1-blue"])),
                Figure(_("Gần giống: đừng giành"), picture(["1-green", "2-green"], True)),
            ),
            words=_(
                "cùng hình khác màu, giống hình khác màu, 2 lá giống nhau, gần giống, na ná, hơi "
                "giống, 2 đứa cùng chụp, khi nào được giành, trùng hình, quên không giành, không "
                "ai giành, không ai thấy, không để ý, bỏ lỡ, khi nào giành cây totem, đấu tay đôi"
            ),
            ruling=_(
                "Các lá mũi tên không giống lá nào. Nếu chưa ai nhận ra, mọi người cứ lật tiếp; "
                "vẫn được giành cho tới khi một trong hai lá bị che. Trên máy, ai phản ứng nhanh "
                "hơn thì thắng; bấm khi lá mới hiện chưa tới 0,25 giây thì không tính."
            ),
        ),
        Entry(
            "J6",
            _("Thua đấu tay đôi"),
            _(
                "Người thua nhận xấp bài ngửa của người thắng và bài dưới cây Totem, cho vào "
                "xấp bài úp của mình. Người thua lật trước ở vòng chơi mới."
            ),
            (
                Figure(_("Người thắng"), totem),
                Figure(_("Người thua nhận hết"), picture(["7-red", "7-yellow", "9-green"])),
            ),
            words=_(
                "thua lấy bài nào, ai nhận bài, ai ôm bài, thua ai đi trước, chậm tay, giành chậm "
                "hơn, giành thua, giành không kịp, giành được thì sao, thắng đấu tay đôi, bài "
                "nhận về để đâu"
            ),
            ruling=_(
                "Người thua nhận lại cả xấp bài ngửa của mình. Bài nhận về được đặt dưới xấp "
                "bài úp, không trộn."
            ),
        ),
        Entry(
            "J7",
            _("Ai không đấu thì cất bài"),
            _(
                "Sau một lần đấu tay đôi, những người không đấu cho xấp bài ngửa của mình vào "
                "xấp bài úp của mình."
            ),
            (
                Figure(_("Bài ngửa của mình"), picture(["13-green"])),
                Figure(_("Về xấp bài úp của mình"), back),
            ),
            words=_(
                "người không đấu, người còn lại, người khác, thu bài, úp lại, dọn bài, luật "
                "nhanh, đấu xong bài của mình, không tham gia, ngồi ngoài"
            ),
            variant=_("Ở luật nhanh, các xấp bài ngửa đó nằm yên."),
        ),
        Entry(
            "J8",
            _("Giành nhầm"),
            _(
                "Không được giành mà vẫn giành là giành nhầm. Người đó nhận mọi xấp bài "
                "ngửa trên bàn và cả bài dưới cây Totem, cho vào xấp bài úp của mình."
            ),
            (
                Figure(_("Chỉ gần giống"), picture(["9-red", "10-blue"], True)),
                Figure(_("Giành là nhận hết bài"), totem),
            ),
            words=_(
                "giành sai, giật nhầm, chụp nhầm, chộp nhầm, cướp nhầm, cầm nhầm, bắt nhầm, lỡ "
                "tay, bị phạt, phạm luật, hình khác nhau mà vẫn giành, không giống mà giành, "
                "không phải bài mình mà giành, chưa tới lượt mà giành, giành bừa, giành sớm, chạm "
                "totem, đụng totem"
            ),
            ruling=_(
                "Người giành nhầm lật trước ở vòng chơi mới. Trong lúc chờ người vừa giành được "
                "chọn, không ai được giành."
            ),
        ),
        Entry(
            "J9",
            _("Mũi tên hướng ra: cùng lật"),
            _(
                "Người lật ra lá này đếm “một, hai, ba”, rồi ai còn bài úp đều lật cùng lúc. "
                "Nếu không có gì xảy ra, người kế tiếp lật."
            ),
            (
                Figure(_("Thấy lá này"), picture(["outward"])),
                Figure(_("Cả bàn cùng lật"), picture(["3-red", "6-green", "15-blue"])),
            ),
            words=_(
                "mũi tên ra ngoài, mũi tên chỉ ra, mũi tên hướng ra, tất cả cùng lật, đếm 1 2 3, "
                "cả nhà lật cùng lúc, mũi tên tỏa ra"
            ),
            ruling=_("“Kế tiếp” tính từ người lật ra lá mũi tên đầu tiên."),
        ),
        Entry(
            "J10",
            _("Mũi tên hướng vào: cùng giành"),
            _(
                "Cả bàn thi giành cây Totem. Người giành được có thể đặt xấp bài ngửa của mình "
                "dưới cây Totem, rồi lật trước."
            ),
            (Figure(_("Thấy lá này"), picture(["inward"])), Figure(_("Ai cũng được giành"), totem)),
            words=_(
                "mũi tên vào trong, mũi tên chỉ vào, mũi tên hướng vào, tất cả cùng giành, mũi "
                "tên vào giữa, mũi tên chụm lại, cả nhà cùng giành"
            ),
            ruling=_(
                "Người giành được luôn đặt bài xuống; các xấp khác nằm yên. Chưa giành xong thì "
                "không ai lật. Mỗi lá mũi tên chỉ có tác dụng một lần."
            ),
        ),
        Entry(
            "J11",
            _("Mũi tên bốn màu: so màu"),
            _(
                "Từ lúc lá này được lật cho tới hết ván, hai lá cùng màu mới đấu tay đôi, còn "
                "hình thì không tính nữa. Lá này không phải là lệnh cùng giành."
            ),
            (
                Figure(_("Sau lá này"), picture(["colours"])),
                Figure(_("Cùng màu: giành!"), picture(["1-red", "7-red"])),
            ),
            words=_(
                "cùng màu, giống màu, trùng màu, mũi tên màu, mũi tên 4 màu, so màu đến khi nào, "
                "luật nhanh, mũi tên nhiều màu, mũi tên sặc sỡ, cầu vồng, cùng màu có giành không"
            ),
            variant=_("Ở luật nhanh, sau lá này, có người giành là cả bàn lại so hình."),
        ),
        Entry(
            "J12",
            _("Hai lý do để giành"),
            _(
                "Cùng lật xong mà vừa có đấu tay đôi, vừa có mũi tên: người đang đấu giành được "
                "cây Totem thì được chọn giành vì lý do nào."
            ),
            (
                Figure(_("Vì đấu tay đôi?"), picture(["5-red", "5-green"])),
                Figure(_("Hay vì mũi tên?"), picture(["inward"])),
            ),
            words=_(
                "vừa giống hình vừa có mũi tên, cùng lúc, ưu tiên, vừa trùng hình vừa ra mũi tên "
                "vào, vừa đấu vừa mũi tên"
            ),
            ruling=_(
                "Mũi tên ở đây là mũi tên hướng vào, dù có cùng lật hay không. Chọn đấu tay đôi "
                "thì bỏ qua mũi tên, kể cả khi nó là lá cuối của ai đó."
            ),
            finer=True,
        ),
        Entry(
            "J13",
            _("Ba lá giống hệt nhau"),
            _(
                "Khi nhiều người có lá giống nhau, ai giành được cây Totem thì chọn người thua. "
                "Người đó phải nhận bài."
            ),
            (
                Figure(
                    _("Người thắng chọn 1 người thua"), picture(["13-red", "13-yellow", "13-blue"])
                ),
            ),
            words=_(
                "3 người giống nhau, 3 người cùng hình, 3 lá giống nhau, 4 người giống nhau, 2 "
                "cặp, chọn người thua, nhiều người cùng hình, 3 người cùng màu"
            ),
            ruling=_(
                "Luật này dùng cho ba người trở lên, dù so hình hay so màu. Ai không bị chọn thì "
                "coi như không đấu. Nếu có hai cặp riêng, chỉ tính cặp của người giành được."
            ),
            finer=True,
        ),
        Entry(
            "J14",
            _("Cùng lật lại gặp mũi tên hướng ra"),
            _(
                "Đang cùng lật mà lại có mũi tên hướng ra, cả bàn chỉ cùng lật lần nữa khi "
                "không có gì khác xảy ra."
            ),
            (
                Figure(_("Không lật nữa"), picture(["outward"])),
                Figure(_("Vì đã có đấu tay đôi"), picture(["17-red", "17-blue"])),
            ),
            words=_("2 mũi tên hướng ra, lại hướng ra, lật lần nữa"),
            ruling=_(
                "Có đấu tay đôi hoặc mũi tên hướng vào thì mũi tên hướng ra mất tác dụng. Nhiều "
                "lá hướng ra cùng lúc chỉ tính một lần. Mũi tên bốn màu lật cùng lúc được tính "
                "trước."
            ),
            finer=True,
        ),
        Entry(
            "J15",
            _("Hết sạch bài mới xong"),
            _(
                "Lật lá cuối cùng chưa phải là thắng. Bạn chỉ xong khi xấp bài ngửa của bạn "
                "cũng đã hết."
            ),
            (
                Figure(_("Còn bài ngửa: chưa xong"), gap + picture(["11-yellow"])),
                Figure(_("Hết cả hai: xong"), gap * 2),
            ),
            words=_(
                "lật hết bài thắng chưa, hết bài úp, lật lá cuối, còn bài ngửa, hết bài để lật, "
                "hết bài rồi làm gì"
            ),
            ruling=_("Hết bài bằng cách nào cũng được, kể cả nhờ người khác giành nhầm."),
        ),
        Entry(
            "J16",
            _("Lá cuối là mũi tên hướng vào"),
            _(
                "Nếu lá cuối của bạn là mũi tên hướng vào mà bạn không giành được cây Totem, "
                "bạn phải nhận “tất cả bài trong trò chơi”, rồi chơi lại."
            ),
            (
                Figure(_("Lá cuối"), gap + picture(["inward"])),
                Figure(_("Giành hụt: nhận hết"), picture(["4-green", "8-red"])),
            ),
            words=_("lá cuối mũi tên vào, lá cuối cùng hướng vào"),
            ruling=_(
                "Ở đây phạt nhẹ hơn sách: bạn nhận mọi xấp bài ngửa và bài dưới cây Totem, rồi "
                "lật trước; không chia lại bài. "
                "Nếu có nhiều người như vậy, người nhận là người đầu tiên theo chiều kim "
                "đồng hồ tính từ người giành được."
            ),
            finer=True,
        ),
        Entry(
            "J17",
            _("Lá cuối là mũi tên hướng ra"),
            _(
                "Nếu lá cuối của bạn là mũi tên hướng ra, bạn thắng ngay. Xấp bài ngửa của bạn "
                "được đặt dưới cây Totem."
            ),
            (Figure(_("Lá cuối"), gap + picture(["outward"])), Figure(_("Thắng ngay"), gap * 2)),
            words=_("lá cuối mũi tên ra, lá cuối cùng hướng ra, thắng luôn"),
            ruling=_("Lá đó không làm cả bàn cùng lật."),
            finer=True,
        ),
        Entry(
            "J18",
            _("Ai thắng, ai thua?"),
            _(
                "Ai hết sạch bài thì thắng. Những người khác chơi tiếp, và người cuối "
                "cùng còn bài thì thua."
            ),
            (
                Figure(_("Hết bài: thắng"), gap),
                Figure(_("Còn lại sau cùng: thua"), back + picture(["14-blue"])),
            ),
            words=_(
                "khi nào hết ván, bao giờ kết thúc, về nhất, về nhì, về bét, xếp hạng, có chơi "
                "tiếp không, luật nhanh, làm sao để thắng, cách thắng, ván lâu quá, chơi mãi "
                "không hết, khi nào dừng"
            ),
            ruling=_("Ai hết bài đầu tiên thì về nhất, rồi nhì, ba. Hết cùng lúc thì cùng hạng."),
            variant=_(
                "Ở luật nhanh, có người hết bài là hết ván, và ai còn ít bài hơn thì xếp trên."
            ),
        ),
        Entry(
            "J19",
            _("Không ai còn bài để lật"),
            _(
                "Có lúc mọi người đều hết bài úp, mà trên bàn không có đấu tay đôi hay mũi tên "
                "nào còn tác dụng."
            ),
            (
                Figure(
                    _("Không ai lật được"), gap + picture(["2-red"]) + gap + picture(["12-blue"])
                ),
                Figure(_("Cùng giành"), totem),
            ),
            words=_("ai cũng hết bài, cả bàn hết bài, tất cả hết bài, bị kẹt, bế tắc"),
            ruling=_(
                "Cả bàn thi giành cây Totem. Người giành được đặt xấp bài ngửa dưới cây Totem "
                "và xong."
            ),
            finer=True,
        ),
        Entry(
            "J20",
            _("Hai người cùng nắm cây Totem"),
            _("Có lúc hai người nắm được cây Totem cùng một lúc."),
            (Figure(_("Đếm ngón tay trên cây Totem"), totem),),
            words=_(
                "cùng nắm, cùng cầm, cùng chụp, cùng lúc nắm totem, giằng nhau, tranh nhau, ngón "
                "tay, tay trên tay dưới, 2 người cùng giành một lúc, giằng co, kéo nhau, ai nắm "
                "trước, ai nhanh hơn"
            ),
            ruling=_(
                "Ai đặt nhiều ngón tay hơn lên cây Totem thì thắng. Bằng nhau thì tay ở dưới thắng."
            ),
            finer=True,
        ),
        Entry(
            "J21",
            _("Làm đổ cây Totem"),
            _("Có lúc một người làm đổ hoặc làm rơi cây Totem."),
            (
                Figure(_("Làm đổ, làm rơi"), totem),
                Figure(_("Nhận hết bài ngửa"), picture(["3-red", "11-blue", "16-green"])),
            ),
            words=_(
                "đổ totem, rơi totem, rớt totem, ngã totem, hất văng, tuột tay, totem văng, totem "
                "lăn, rơi xuống đất, đánh rơi"
            ),
            ruling=_(
                "Người đó bị phạt như giành nhầm: nhận mọi xấp bài ngửa và bài dưới cây Totem."
            ),
            finer=True,
        ),
    ]
