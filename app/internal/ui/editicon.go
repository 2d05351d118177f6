package ui

// The icons of the editor's tools and commands.
var (
	IconSelect   = Icon{line(3.5, 1.5, 13, 9, 8.3, 9.8, 5, 14, 3.5, 1.5)}
	IconRoom     = Icon{line(2, 3, 14, 3, 14, 13, 2, 13, 2, 3)}
	IconFloor    = Icon{line(2, 6, 8, 2, 14, 5, 12.5, 13.5, 4, 13.5, 2, 6)}
	IconWall     = Icon{line(2.5, 13, 6.5, 4, 13.5, 8), dot(2.5, 13, 1.7), dot(6.5, 4, 1.7), dot(13.5, 8, 1.7)}
	IconDoor     = Icon{line(0.5, 13, 4, 13, 4, 3.5, 7.5, 4.2, 10.4, 6.3, 12.3, 9.4, 13, 13, 15.5, 13)}
	IconObstacle = Icon{solid(2, 3, 9, 3, 9, 7.5, 14, 7.5, 14, 13.5, 2, 13.5)}
	IconPillar   = Icon{ring(8, 8, 6), dot(8, 8, 3.2)}
	IconErase    = Icon{line(6, 13.5, 1.8, 9.5, 9.5, 2, 14.2, 6.7, 7.5, 13.5, 6, 13.5, 14, 13.5), line(5.3, 6.2, 10, 10.9)}
	IconStar     = Icon{solid(8, 1, 9.9, 5.9, 15.1, 6.2, 11, 9.5, 12.4, 14.6, 8, 11.7, 3.6, 14.6, 5, 9.5, 0.9, 6.2, 6.1, 5.9)}
	IconCrowd    = Icon{dot(4, 4.5, 1.7), dot(10, 3, 1.7), dot(8, 8.3, 1.7), dot(13.2, 8, 1.7), dot(3, 11, 1.7), dot(9.5, 13.3, 1.7)}
	IconRuler    = Icon{line(2, 4, 2, 12), line(14, 4, 14, 12), line(2, 8, 14, 8)}
	IconPicture  = Icon{line(1.5, 2.5, 14.5, 2.5, 14.5, 13.5, 1.5, 13.5, 1.5, 2.5), line(1.5, 12, 6, 7.5, 11.5, 13.5), dot(10.7, 6, 1.3)}
	IconAngle    = Icon{line(10, 3, 2, 13, 14, 13), line(6.2, 7.8, 8.2, 10, 8.8, 13)}
	IconRound    = Icon{ring(8, 8, 6.2)}
	IconPolygon  = Icon{line(2, 2.5, 8.5, 2.5, 8.5, 7, 14, 7, 14, 13.5, 2, 13.5, 2, 2.5)}
	IconGlass    = Icon{line(2.5, 2, 13.5, 2, 13.5, 14, 2.5, 14, 2.5, 2), line(5.3, 8, 8.8, 4.5), line(7, 11.3, 10.8, 7.5)}
	IconDiamond  = Icon{solid(8, 1.5, 14.5, 8, 8, 14.5, 1.5, 8)}

	IconDuplicate  = Icon{line(5.5, 5.5, 14, 5.5, 14, 14, 5.5, 14, 5.5, 5.5), line(2, 10.5, 2, 2, 10.5, 2)}
	IconBin        = Icon{line(2, 4, 14, 4), line(6, 4, 6, 2, 10, 2, 10, 4), line(3.5, 4, 4.5, 14, 11.5, 14, 12.5, 4)}
	IconRotate     = Icon{line(13.2, 10.4, 11.2, 13, 8, 13.9, 4.6, 12.8, 2.5, 9.8, 2.5, 6.2, 4.6, 3.3, 8, 2.3, 11.2, 3.3, 13.6, 6), line(13.8, 2, 13.8, 6.2, 9.6, 6.2)}
	IconFlipAcross = Icon{solid(6.5, 2, 6.5, 14, 0.5, 14), line(10, 3.5, 10, 13.3, 14.8, 13.3, 10, 3.5)}
	IconFlipDown   = Icon{solid(2, 6.5, 14, 6.5, 14, 0.5), line(3.5, 10, 13.3, 10, 13.3, 14.8, 3.5, 10)}
	IconFront      = Icon{line(2.5, 2, 13.5, 2), line(4, 9, 8, 5, 12, 9), line(8, 5, 8, 14)}
	IconBack       = Icon{line(2.5, 14, 13.5, 14), line(4, 7, 8, 11, 12, 7), line(8, 11, 8, 2)}

	IconAlignLeft   = Icon{line(2, 1.5, 2, 14.5), bar(4, 3.5, 14, 7), bar(4, 9, 10, 12.5)}
	IconAlignCentre = Icon{line(8, 1, 8, 15), bar(2, 3.5, 14, 7), bar(4.5, 9, 11.5, 12.5)}
	IconAlignRight  = Icon{line(14, 1.5, 14, 14.5), bar(2, 3.5, 12, 7), bar(6, 9, 12, 12.5)}
	IconAlignTop    = Icon{line(1.5, 2, 14.5, 2), bar(3.5, 4, 7, 14), bar(9, 4, 12.5, 10)}
	IconAlignMiddle = Icon{line(1, 8, 15, 8), bar(3.5, 2, 7, 14), bar(9, 4.5, 12.5, 11.5)}
	IconAlignBottom = Icon{line(1.5, 14, 14.5, 14), bar(3.5, 2, 7, 12), bar(9, 6, 12.5, 12)}
	IconSpaceAcross = Icon{line(2, 2, 2, 14), line(14, 2, 14, 14), bar(6, 4.5, 10, 11.5)}
	IconSpaceDown   = Icon{line(2, 2, 14, 2), line(2, 14, 14, 14), bar(4.5, 6, 11.5, 10)}
)

func bar(left, top, right, bottom float64) figure {
	return solid(left, top, right, top, right, bottom, left, bottom)
}
